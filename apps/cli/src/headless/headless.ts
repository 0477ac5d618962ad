import type { Ask } from '@mcp-inspect/client';
import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { ServerSession } from '@mcp-inspect/inspector';
import type { Failure, Target } from '@mcp-inspect/protocol';
import type { Observer } from '@mcp-inspect/trace';
import { createHeader } from '@mcp-inspect/trace';
import { TraceWriter } from '@mcp-inspect/trace/node';
import { type Command, Option } from 'commander';
import { CommandError, cleanUpOnSignal, EXIT } from '../exit.ts';
import { addClientOptions, type ClientOptions, readSettings } from '../options/client.ts';
import { collect, inlineOrFile } from '../options/input.ts';
import { muteOption } from '../options/mute.ts';
import { addTargetOptions, requireTarget, sessionOption, type TargetOptions } from '../options/target.ts';
import type { OutputOptions } from '../output/bounds.ts';
import { reportDebugger } from '../output/debugger-reporter.ts';
import { createEventReporter } from '../output/event-reporter.ts';
import { hideStatus, indentJsonOutput, printStderr, showStatus } from '../output/terminal.ts';
import { type Checks, printSideFindings, rulesFor } from './side-findings.ts';

const SLOW_START_MS = 3000;

export interface HeadlessOptions extends TargetOptions, ClientOptions, OutputOptions {
  answer?: string[];
  mute?: string[];
  /** Set by the command's code. There is no flag for this option. */
  checks?: Checks;
  /** Replaces the default reporting of events on stderr. */
  reportEvent?: Observer;
}

export function addHeadlessOptions(command: Command, mute = muteOption()): Command {
  command
    .optionsGroup(t('Output:'))
    .option('--json', t('print JSON, with numbers and keys as the server sent them'))
    .addOption(new Option('--pretty', t('as --json, but indented')).implies({ json: true }))
    .on('option:pretty', indentJsonOutput)
    .option('-q, --quiet', t("leave out the server's output and progress, unless they explain a failure"))
    .on('option:quiet', hideStatus)
    .option('--full', t('do not cut long output'))
    .option('--trace <file>', t('record every event in this file'))
    .addOption(mute);
  addTargetOptions(command).optionsGroup(t('Server:')).addOption(sessionOption());
  return addClientOptions(command).option(
    '--answer <answer|@FILE>',
    t("answer the server's next question: JSON, text for sampling, accept, decline or cancel; repeatable"),
    collect,
  );
}

export function openTraceWriter(path: string, target: Target): TraceWriter {
  const writer = new TraceWriter(path, createHeader(target));
  if (writer.problem) throw new CommandError(translate(writer.problem));
  return writer;
}

/** The words after `--`, or a parsed target. A target is never parsed twice, because its options may read a pipe. */
type Server = string[] | Target;

/** Runs `work` on a session that is not yet connected. Always closes the session, so no server process remains. With `--session`, only this command's use of that session ends. */
export async function withSession(
  server: Server,
  options: HeadlessOptions,
  work: (session: ServerSession) => Promise<number>,
): Promise<void> {
  const target = Array.isArray(server) ? await requireTarget(server, options) : server;
  if (options.session !== undefined) return (await import('../session/with-shared.ts')).withShared(options, work);
  const prepared = (options.answer ?? []).map(inlineOrFile);
  const ask: Ask = async (question, signal) =>
    (await import('./answers.ts')).answerQuestion(question, prepared, signal);
  const { checks = 'wire', mute: muted } = options;
  const settings = readSettings(options);
  const signIn = 'url' in target ? (await import('./terminal-sign-in.ts')).terminalSignIn : undefined;
  const writer = options.trace ? openTraceWriter(options.trace, target) : undefined;
  const session = new ServerSession({ target, settings, ask, signIn, writer, checks: { ...rulesFor(checks), muted } });
  const end = async () => {
    await session.close();
    if (writer?.problem) printStderr(translate(writer.problem), 'red');
  };
  session.client.conversation.observe(options.reportEvent ?? createEventReporter(options));
  if (!options.reportEvent) reportDebugger(session.client);
  cleanUpOnSignal(end);
  try {
    process.exitCode = await work(session);
  } finally {
    await end();
    if (checks !== 'all') printSideFindings(session.findings, options);
  }
}

export const exitCodeOfConnectFailure = ({ kind }: Failure): number => (kind === 'auth' ? EXIT.auth : EXIT.connection);

/** Throws the diagnosis if `connecting` fails. */
export async function connectOrFail(session: ServerSession, connecting: Promise<Failure | undefined>): Promise<void> {
  const slow = setTimeout(() => showStatus(t('Waiting for the server to answer. Ctrl-C cancels.')), SLOW_START_MS);
  const failure = await connecting.finally(() => clearTimeout(slow));
  if (failure) {
    const { describeFailure } = await import('../output/diagnosis.ts');
    throw new CommandError(
      joinSentences(t('Could not connect.'), describeFailure(session.client.conversation.connection)),
      exitCodeOfConnectFailure(failure),
    );
  }
}

/** Connects, runs `work` and exits with the code that it returns. */
export function runHeadless(
  server: Server,
  options: HeadlessOptions,
  work: (session: ServerSession) => Promise<number>,
): Promise<void> {
  return withSession(server, options, async (session) => {
    await connectOrFail(session, session.connect());
    let exitCode: number | undefined;
    try {
      exitCode = await work(session);
      return exitCode;
    } finally {
      if (exitCode !== EXIT.ok)
        await (await import('../output/diagnosis.ts')).printFailureAfterHandshake(
          session.client.conversation.connection,
        );
    }
  });
}
