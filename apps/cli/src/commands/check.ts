import { existsSync } from 'node:fs';
import { Findings } from '@mcp-inspect/checks/findings';
import { countOf } from '@mcp-inspect/i18n/units';
import { LIST_KINDS } from '@mcp-inspect/protocol/spec';
import { Conversation } from '@mcp-inspect/trace/conversation';
import { TraceReader } from '@mcp-inspect/trace/node/trace-reader';
import { Option } from 'commander';
import { examine } from '../check/examine.ts';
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

async function checkServer(words: string[], options: Options): Promise<void> {
  const { config, server } = options;
  const file = config ? await (await import('../check/config-findings.ts')).checkConfig(config, options) : undefined;
  const cannotStart = file?.findings.some(({ severity, muted }) => severity === 'error' && !muted);
  if (file && words.length === 0 && (server === undefined || cannotStart)) {
    process.exitCode = printVerdict(file.findings, file.scope, options);
    return;
  }
  return withSession(words, { ...options, findingsTold: 'none' }, async (session) => {
    const findings = new Findings(session.conversation, { deep: true, muted: options.mute });
    const failure = await examine(session);
    // What a server prints as it ends counts too.
    await session.close();
    await findings.settled();
    const scope = failure ? `The check could not finish. ${failure.message}` : describeCatalog(session.conversation);
    const exitCode = printVerdict([...(file?.findings ?? []), ...findings.list()], scope, options);
    return failure ? exitCodeOfConnecting(failure) : exitCode;
  });
}

async function checkTrace(path: string, options: Options): Promise<void> {
  const conversation = new Conversation();
  const findings = new Findings(conversation, { deep: true, muted: options.mute });
  let reader: TraceReader | undefined;
  try {
    reader = await TraceReader.open(path, conversation.add);
    await reader.readHeader();
    while (await reader.readSlice()) await findings.caughtUp();
    await reader.readToEnd();
  } catch (error) {
    throw new CommandError(`Cannot check ${path}: ${(error as Error).message}\n${NAME_THE_SERVER}`);
  } finally {
    await reader?.close();
  }
  if (reader.problem) remark(reader.problem, 'yellow');
  await findings.settled();
  process.exitCode = printVerdict(findings.list(), `Checked ${countOf(conversation.lastSeq, 'event')}.`, options);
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
      if (path === undefined) return checkServer(target, options);
      if (more.length > 0 || target.length > 0 || options.demo || options.config || options.trace)
        throw new CommandError(`Give one trace, or a server. ${NAME_THE_SERVER}`);
      if (!existsSync(path)) throw new CommandError(`There is no trace at ${path}. ${NAME_THE_SERVER}`);
      return checkTrace(path, options);
    });
