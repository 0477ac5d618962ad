import { declaredLists } from '@mcp-inspect/client';
import { t } from '@mcp-inspect/i18n/translate';
import type { ServerSession } from '@mcp-inspect/inspector';
import { listCatalog, perform } from '@mcp-inspect/inspector';
import { describeTarget, isCoreList, type ListKind, maskArgs } from '@mcp-inspect/protocol';
import type { Lists } from '@mcp-inspect/trace';
import { Option } from 'commander';
import { caller } from '../caller.ts';
import type { DefineCommand } from '../command-table.ts';
import { readCatalog, readReplaced } from '../diff/read-catalog.ts';
import { type ReportOptions, reportChanges, updateBaseline } from '../diff/report.ts';
import { CommandError, EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { withDashesHint } from '../options/dashes-hint.ts';
import { readTarget } from '../options/target.ts';
import { reportFailure } from '../output/outcome.ts';

type Options = HeadlessOptions & Pick<ReportOptions, 'failOn'> & { update?: boolean };

/** Fails on an incomplete list, whose missing entries would otherwise be reported as removed. */
async function fetchCompleteLists(session: ServerSession, needs: (kind: ListKind) => boolean): Promise<void> {
  // An extension's list is fetched even for an older baseline, so that the user learns that it was not compared.
  const kinds = declaredLists(session.client).filter((kind) => needs(kind) || !isCoreList(kind));
  for (const { kind, outcome } of await perform(listCatalog, session, { kinds })) {
    if (!needs(kind) || session.client.conversation.history.current.lists[kind]) continue;
    throw new CommandError(
      t(
        "{kind, select, tools {Could not list all of the server's tools.} resources {Could not list all of the server's resources.} templates {Could not list all of the server's templates.} skills {Could not list all of the server's skills.} events {Could not list all of the server's event types.} other {Could not list all of the server's prompts.}}",
        { kind },
      ),
      reportFailure(outcome) || EXIT.answer,
    );
  }
}

/** The command that is running, with `--update`. It keeps the options, which the server may need to start. */
function updateCommand(path: string, baseline: string): string {
  const words = caller().argv.slice(3);
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const own = words
    .slice(0, end)
    .filter((word, at) => !/^--(fail-on|json|pretty)(=|$)/.test(word) && words[at - 1] !== '--fail-on');
  const args = ['diff', ...own.toSpliced(own.indexOf(path), 1, baseline, '--update'), ...words.slice(end)];
  return describeTarget({ command: 'mcp-inspect', args: maskArgs(args), env: {} });
}

async function diff(path: string, afterPath: string | undefined, words: string[], options: Options): Promise<void> {
  const target = await readTarget(words, options);
  if ((target !== undefined) === (afterPath !== undefined))
    throw new CommandError(
      withDashesHint(
        t('Compare {beforePath} with one thing: a second file, or a server after --.', { beforePath: path }),
      ),
    );
  const before = options.update ? await readReplaced(path) : await readCatalog(path);
  const isReplaceable = before?.source === 'baseline' || before?.source === 'list';
  const reportOptions = {
    ...options,
    path,
    updateCommand: updateCommand(path, isReplaceable ? path : 'mcp-baseline.json'),
  };
  const finish = (after: Lists) =>
    before && !options.update
      ? reportChanges(before, after, reportOptions)
      : updateBaseline(before, after, reportOptions);
  if (afterPath !== undefined) {
    caller().exitCode = finish((await readCatalog(afterPath)).lists);
    return;
  }
  await runHeadless(target ?? words, options, async (session) => {
    const needsAll = options.update || (options.failOn === 'change' && before?.source === 'baseline');
    await fetchCompleteLists(session, (kind) => needsAll || before?.lists[kind] !== undefined);
    return finish(session.client.conversation.history.current.lists);
  });
}

export const define: DefineCommand = (command, words) =>
  addHeadlessOptions(
    command
      .addOption(
        new Option('--fail-on <kind>', t('exit with 6 at a breaking change, or at any change'))
          .choices(['breaking', 'change'])
          .default('breaking')
          // An update never fails, so the two together would be a gate that always passes.
          .conflicts('update'),
      )
      .option('--update', t('write the catalog to <before>, as a baseline to commit')),
  )
    .argument('<before>', t('a baseline, a trace, or the output of list --json'))
    .argument('[after]', t('a second such file, in place of a server'))
    .action((path: string, afterPath: string | undefined, options: Options) => diff(path, afterPath, words, options));
