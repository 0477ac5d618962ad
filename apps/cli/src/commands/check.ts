import { existsSync } from 'node:fs';
import { countOf } from '@mcp-inspect/i18n/units';
import { checkServer, checkTrace } from '@mcp-inspect/inspector/commands/check-operations';
import { perform } from '@mcp-inspect/inspector/operations/operation';
import { LIST_KINDS } from '@mcp-inspect/protocol/spec';
import type { Conversation } from '@mcp-inspect/trace/conversation';
import { Option } from 'commander';
import { printVerdict, type VerdictOptions } from '../check/verdict.ts';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import { addHeadlessOptions, exitCodeOfConnecting, type HeadlessOptions, withSession } from '../headless/headless.ts';
import { remark } from '../output/terminal.ts';

type Options = HeadlessOptions & VerdictOptions;

const NAME_THE_SERVER = 'A server goes after --, as in: mcp-inspect check -- node server.js';

function describeCatalog({ catalog, connection }: Conversation): string {
  const listed = LIST_KINDS.filter((kind) => catalog.entries(kind).length > 0);
  const counts = listed.map((kind) => countOf(catalog.entries(kind).length, kind.slice(0, -1)));
  return `Checked ${counts.join(', ') || 'a server that lists nothing'} under ${connection.revision}. No tool was called.`;
}

async function runOnServer(words: string[], options: Options): Promise<void> {
  const { config, server } = options;
  const file = config ? await (await import('../check/config-findings.ts')).checkConfig(config, options) : undefined;
  const cannotStart = file?.findings.some(({ severity, muted }) => severity === 'error' && !muted);
  if (file && words.length === 0 && (server === undefined || cannotStart)) {
    process.exitCode = printVerdict(file.findings, file.scope, options);
    return;
  }
  return withSession(words, { ...options, checks: 'all' }, async (session) => {
    const { failure, findings } = await perform(checkServer, session, {});
    const scope = failure
      ? `The check could not finish. ${failure.message}`
      : describeCatalog(session.client.conversation);
    const exitCode = printVerdict([...(file?.findings ?? []), ...findings], scope, options);
    return failure ? exitCodeOfConnecting(failure) : exitCode;
  });
}

async function runOnTrace(path: string, options: Options): Promise<void> {
  const { findings, events, problem } = await perform(checkTrace, undefined, { path, muted: options.mute }).catch(
    (error) => {
      throw new CommandError(`Cannot check ${path}: ${(error as Error).message}\n${NAME_THE_SERVER}`);
    },
  );
  if (problem) remark(problem, 'yellow');
  process.exitCode = printVerdict(findings, `Checked ${countOf(events, 'event')}.`, options);
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(
    command.addOption(
      new Option('--fail-on <severity>', 'exit with 6 at a finding this bad')
        .choices(['error', 'warning'])
        .default('error'),
    ),
  )
    .argument('[trace...]', 'a recorded trace, in place of a server')
    .action(([path, ...more]: string[], options: Options) => {
      if (path === undefined) return runOnServer(target, options);
      if (more.length > 0 || target.length > 0 || options.demo || options.config || options.trace)
        throw new CommandError(`Give one trace, or a server. ${NAME_THE_SERVER}`);
      if (!existsSync(path)) throw new CommandError(`There is no trace at ${path}. ${NAME_THE_SERVER}`);
      return runOnTrace(path, options);
    });
