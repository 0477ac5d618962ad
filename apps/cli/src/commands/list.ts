import { t } from '@mcp-inspect/i18n/translate';
import { type ListResult, listCatalog, perform } from '@mcp-inspect/inspector';
import { arrayText, objectText } from '@mcp-inspect/json';
import { isCoreList, isModern, LIST_KINDS, LISTS, type ListKind, MODERN_REVISION } from '@mcp-inspect/protocol';
import { Argument } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { printLists } from '../output/catalog.ts';
import { reportFailure } from '../output/outcome.ts';
import { print, printJson, printStderr } from '../output/terminal.ts';

function exitCodeOf({ kind, outcome, isAbsent }: ListResult): number {
  if (!isAbsent) return reportFailure(outcome);
  printStderr(t('The server has no {method}.', { method: LISTS[kind].method }), 'dim');
  return EXIT.ok;
}

function describeUndeclared(kind: ListKind, revision = ''): string {
  const id = LISTS[kind].capability;
  return kind === 'events' && !isModern(revision)
    ? t(
        'The server does not declare the extension {id}. It needs protocol {modern}, and this connection uses {revision}.',
        { id, modern: MODERN_REVISION, revision },
      )
    : t('The server does not declare the extension {id}.', { id });
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command)
    .addArgument(new Argument('[kind]', t('one list in place of all')).choices(LIST_KINDS))
    .action((only: ListKind | undefined, options: HeadlessOptions) =>
      runHeadless(target, { ...options, checks: 'catalog' }, async (session) => {
        const lists = await perform(listCatalog, session, { kinds: only && [only] });
        const [asked, exitCodes] = [lists.map(({ kind }) => kind), lists.map(exitCodeOf)];
        if (only && lists.length === 0) {
          const text = describeUndeclared(only, session.client.revision);
          if (!options.json) {
            print(text);
            return EXIT.ok;
          }
          printStderr(text, 'dim');
          asked.push(only);
        }
        const { catalog } = session.client.conversation;
        const exitCode = exitCodes.find((code) => code !== EXIT.ok) ?? EXIT.ok;
        // Print nothing after a failure: an empty list would look like the server's answer.
        if (exitCode !== EXIT.ok && asked.every((kind) => catalog.entries(kind).length === 0)) return exitCode;
        if (options.json) {
          const texts = (kind: ListKind) => arrayText(catalog.entries(kind).map(({ text }) => text));
          const shown = only ? asked : LIST_KINDS.filter((kind) => isCoreList(kind) || asked.includes(kind));
          printJson(objectText(shown.map((kind) => [LISTS[kind].key, texts(kind)] as const)));
        } else {
          printLists(
            asked.map((kind) => ({ kind, entries: catalog.entries(kind) })),
            options,
          );
        }
        return exitCode;
      }),
    );
