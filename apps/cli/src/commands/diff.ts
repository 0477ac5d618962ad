import { declaredLists } from '@mcp-inspect/client';
import { t } from '@mcp-inspect/i18n/translate';
import type { ServerSession } from '@mcp-inspect/inspector';
import { listCatalog, perform } from '@mcp-inspect/inspector';
import { isCoreList, LIST_KINDS, type ListKind } from '@mcp-inspect/protocol';
import type { Lists } from '@mcp-inspect/trace';
import { diffCatalogs } from '@mcp-inspect/trace';
import type { DefineCommand } from '../command-table.ts';
import { changesAsJson, formatChanges } from '../diff/format-changes.ts';
import { readCatalog } from '../diff/read-catalog.ts';
import { CommandError, EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { readTarget } from '../options/target.ts';
import { reportFailure } from '../output/outcome.ts';
import { print, printJson, printStderr } from '../output/terminal.ts';

function report(before: Lists, after: Lists, json: boolean | undefined): number {
  // Most servers have no extension, so two empty lists of one do not count as something to compare.
  const counts = (kind: ListKind) => isCoreList(kind) || before[kind]?.length || after[kind]?.length;
  if (!LIST_KINDS.some((kind) => before[kind] && after[kind] && counts(kind)))
    throw new CommandError(t('The two hold no list of the same kind, so there is nothing to compare.'));
  const oneSided = LIST_KINDS.filter(
    (kind) => (before[kind]?.length && !after[kind]) || (after[kind]?.length && !before[kind]),
  );
  if (oneSided.length > 0)
    printStderr(t('Not compared, as only one side lists them: {kinds}.', { kinds: oneSided.join(', ') }), 'yellow');
  const changes = diffCatalogs(before, after);
  if (json) printJson(changesAsJson(changes));
  else print(formatChanges(changes));
  return changes.some(({ breaking }) => breaking) ? EXIT.fault : EXIT.ok;
}

/** Fails on an incomplete list, whose missing entries would otherwise be reported as removed. */
async function fetchCompleteLists(session: ServerSession, before: Lists): Promise<void> {
  // An extension's list is fetched even for an older baseline, so that the user learns that it was not compared.
  const kinds = declaredLists(session.client).filter((kind) => before[kind] || !isCoreList(kind));
  for (const { kind, outcome } of await perform(listCatalog, session, { kinds })) {
    if (!before[kind] || session.client.conversation.history.current.lists[kind]) continue;
    throw new CommandError(
      t(
        "{kind, select, tools {Could not list all of the server's tools.} resources {Could not list all of the server's resources.} templates {Could not list all of the server's templates.} skills {Could not list all of the server's skills.} events {Could not list all of the server's event types.} other {Could not list all of the server's prompts.}}",
        { kind },
      ),
      reportFailure(outcome) || EXIT.answer,
    );
  }
}

export const define: DefineCommand = (command, words) =>
  addHeadlessOptions(command)
    .argument('<before>', t('a trace, or the output of list --json'))
    .argument('[after]', t('a second such file, in place of a server'))
    .action(async (beforePath: string, afterPath: string | undefined, options: HeadlessOptions) => {
      const target = await readTarget(words, options);
      if ((target !== undefined) === (afterPath !== undefined))
        throw new CommandError(
          t('Compare {beforePath} with one thing: a second file, or a server after --.', { beforePath }),
        );
      const before = await readCatalog(beforePath);
      if (afterPath !== undefined) {
        process.exitCode = report(before, await readCatalog(afterPath), options.json);
        return;
      }
      await runHeadless(target ?? words, options, async (session) => {
        await fetchCompleteLists(session, before);
        return report(before, session.client.conversation.history.current.lists, options.json);
      });
    });
