import { existsSync } from 'node:fs';
import type { Finding, SkillSummary } from '@mcp-inspect/checks/browser';
import { DIRECTORIES, type Directory } from '@mcp-inspect/checks/directories';
import { errorText } from '@mcp-inspect/i18n';
import { joinPhrases, joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { checkServer, checkTrace, perform } from '@mcp-inspect/inspector';
import { sliceAt } from '@mcp-inspect/json';
import { APPS_EXTENSION, type Failure, failureText, LIST_KINDS, viewUriOf } from '@mcp-inspect/protocol';
import type { Conversation } from '@mcp-inspect/trace';
import { InvalidArgumentError, Option } from 'commander';
import { caller } from '../caller.ts';
import { printVerdict, type VerdictOptions } from '../check/verdict.ts';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import {
  addHeadlessOptions,
  exitCodeOfConnectFailure,
  type HeadlessOptions,
  withSession,
} from '../headless/headless.ts';
import { withDashesHint } from '../options/dashes-hint.ts';
import { muteOption } from '../options/mute.ts';
import { printStderr } from '../output/terminal.ts';

type Options = HeadlessOptions & VerdictOptions & { directory?: Directory[] };

const serverHint = () => withDashesHint(t('A server goes after --, as in: mcp-inspect check -- node server.js'));

const COUNTS = {
  tools: (count: number) => t('{count, plural, one {# tool} other {# tools}}', { count }),
  resources: (count: number) => t('{count, plural, one {# resource} other {# resources}}', { count }),
  templates: (count: number) => t('{count, plural, one {# template} other {# templates}}', { count }),
  prompts: (count: number) => t('{count, plural, one {# prompt} other {# prompts}}', { count }),
  skills: (count: number) => t('{count, plural, one {# skill} other {# skills}}', { count }),
  events: (count: number) => t('{count, plural, one {# event type} other {# event types}}', { count }),
};

function describeCheckedCatalog({ catalog, connection }: Conversation): string {
  const listed = LIST_KINDS.filter((kind) => catalog.entries(kind).length > 0);
  const counts = joinPhrases(listed.map((kind) => COUNTS[kind](catalog.entries(kind).length)));
  const revision = String(connection.revision);
  return counts
    ? t('Checked {counts} under {revision}. No tool was called.', { counts, revision })
    : t('Checked a server that lists nothing under {revision}. No tool was called.', { revision });
}

/** A server may name its views only to a client that declares MCP Apps, and then none was checked. */
function describeViews({ catalog, connection }: Conversation): string | undefined {
  const count = new Set(catalog.entries('tools').flatMap(({ value }) => viewUriOf(value) ?? [])).size;
  if (count > 0)
    return t('{count, plural, one {The view was} other {The # views were}} not run: only the page does that.', {
      count,
    });
  const hasViews = catalog.entries('resources').some(({ id }) => id.startsWith('ui://'));
  return hasViews && !sliceAt(connection.client.capabilities, ['extensions', APPS_EXTENSION])
    ? t('No tool named a view. If the server shows its views only to a host of MCP Apps, add --apps.')
    : undefined;
}

function describeSkillFiles(skills: SkillSummary[]): string[] {
  const all = skills.flatMap(({ states }) => Object.entries(states));
  const sum = (counts: typeof all) => counts.reduce((total, [, count]) => total + count, 0);
  const counts = { verified: sum(all.filter(([state]) => state === 'verified')), files: sum(all) };
  return counts.files > 0
    ? [t('Verified {verified, number} of {files, plural, one {# skill file} other {# skill files}}.', counts)]
    : [];
}

/** Omits the failure if there is an error finding: the finding names the cause, and the failure may mislead. */
const describeUnfinished = (failure: Failure, findings: Finding[]) =>
  findings.some(({ severity, muted }) => severity === 'error' && !muted)
    ? t('The check could not finish.')
    : t('The check could not finish. {reason}', { reason: failureText(failure) });

function collectDirectory(name: string, earlier: Directory[] = []): Directory[] {
  if (Object.hasOwn(DIRECTORIES, name)) return [...new Set([...earlier, name as Directory])];
  throw new InvalidArgumentError(t('The directories are: {names}.', { names: Object.keys(DIRECTORIES).join(', ') }));
}

/** A pass is not an approval, so say what is left to the reviewers. */
function printNotCheckable({ directory = [] }: Options): void {
  for (const name of directory) printStderr(translate(DIRECTORIES[name].notCheckable), 'dim');
}

async function runOnServer(words: string[], options: Options): Promise<void> {
  const { config, server } = options;
  const file = config ? await (await import('../check/config-findings.ts')).checkConfig(config, options) : undefined;
  const cannotStart = file?.findings.some(({ severity, muted }) => severity === 'error' && !muted);
  if (file && words.length === 0 && server === undefined && options.directory)
    throw new CommandError(t('--directory checks the tools of one server. Name it with --server.'));
  if (file && words.length === 0 && (server === undefined || cannotStart)) {
    caller().exitCode = printVerdict(file.findings, file.scope, options);
    return;
  }
  return withSession(words, { ...options, checks: 'all' }, async (session) => {
    const { failure, findings, skills } = await perform(checkServer, session, { directories: options.directory });
    const { conversation } = session.client;
    const scope = failure
      ? describeUnfinished(failure, findings)
      : joinSentences(describeCheckedCatalog(conversation), describeViews(conversation), ...describeSkillFiles(skills));
    const exitCode = printVerdict([...(file?.findings ?? []), ...findings], scope, {
      ...options,
      isUnfinished: !!failure,
    });
    if (failure) return exitCodeOfConnectFailure(failure);
    printNotCheckable(options);
    return exitCode;
  });
}

async function runOnTrace(path: string, options: Options): Promise<void> {
  const { findings, events, skills, problem } = await perform(checkTrace, undefined, {
    path,
    muted: options.mute,
    directories: options.directory,
  }).catch((error) => {
    throw new CommandError(
      `${t('Cannot check {path}. {reason}', { path, reason: errorText(error) })}\n${serverHint()}`,
    );
  });
  if (problem) printStderr(translate(problem), 'yellow');
  caller().exitCode = printVerdict(
    findings,
    joinSentences(
      t('Checked {events, plural, one {# event} other {# events}}.', { events }),
      ...describeSkillFiles(skills),
    ),
    { ...options, trace: path },
  );
  printNotCheckable(options);
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(
    command
      .addOption(
        new Option('--fail-on <severity>', t('exit with 6 at a finding this bad'))
          .choices(['error', 'warning'])
          .default('error'),
      )
      .option(
        '--directory <claude|openai>',
        t('also check what that directory asks of tools; repeatable'),
        collectDirectory,
      ),
    muteOption(Object.values(DIRECTORIES).flatMap(({ rules }) => rules)),
  )
    .argument('[trace...]', t('a recorded trace, in place of a server'))
    .action(([path, ...more]: string[], options: Options) => {
      if (path === undefined) return runOnServer(target, options);
      if (more.length > 0 || target.length > 0 || options.demo || options.config || options.trace || options.session)
        throw new CommandError(joinSentences(t('Give one trace, or a server.'), serverHint()));
      if (!existsSync(path))
        throw new CommandError(joinSentences(t('There is no trace at {path}.', { path }), serverHint()));
      return runOnTrace(path, options);
    });
