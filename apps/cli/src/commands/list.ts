import { declaredLists, fetchList } from '@mcp-inspect/client/listing';
import type { Session } from '@mcp-inspect/client/session';
import { arrayText, objectText } from '@mcp-inspect/json/compose';
import { asObject } from '@mcp-inspect/json/plain';
import { LIST_KINDS, LISTS, type ListKind, METHOD_NOT_FOUND } from '@mcp-inspect/protocol/spec';
import { Argument } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { formatList } from '../output/catalog.ts';
import { reportTrouble } from '../output/outcome.ts';
import { print, printJson, remark } from '../output/terminal.ts';

async function fetchOne(session: Session, kind: ListKind): Promise<number> {
  const outcome = await fetchList(session, kind);
  const isOptional = kind === 'templates' || !declaredLists(session).includes(kind);
  if (!isOptional || asObject(outcome.reply?.error).code !== METHOD_NOT_FOUND) return reportTrouble(outcome);
  remark(`The server has no ${LISTS[kind].method}.`, 'dim');
  return EXIT.ok;
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command)
    .addArgument(new Argument('[kind]', 'one list in place of all').choices(LIST_KINDS))
    .action((only: ListKind | undefined, options: HeadlessOptions) =>
      runHeadless(target, { ...options, findingsTold: 'catalog' }, async (session) => {
        const asked = only ? [only] : declaredLists(session);
        const exitCodes = await Promise.all(asked.map((kind) => fetchOne(session, kind)));
        const { catalog } = session.conversation;
        const exitCode = exitCodes.find((code) => code !== EXIT.ok) ?? EXIT.ok;
        // An empty list would pass for the server's answer.
        if (exitCode !== EXIT.ok && asked.every((kind) => catalog.entries(kind).length === 0)) return exitCode;
        if (options.json) {
          const texts = (kind: ListKind) => arrayText(catalog.entries(kind).map(({ text }) => text));
          printJson(objectText((only ? asked : LIST_KINDS).map((kind) => [LISTS[kind].key, texts(kind)] as const)));
        } else {
          print(
            asked.map((kind) => formatList(kind, catalog.entries(kind))).join('\n\n') ||
              'The server declares no tools, resources or prompts.',
          );
        }
        return exitCode;
      }),
    );
