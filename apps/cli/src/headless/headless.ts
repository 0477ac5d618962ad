import type { Ask } from '@mcp-inspect/client/responder';
import { Session } from '@mcp-inspect/client/session';
import type { Failure } from '@mcp-inspect/protocol/failure';
import type { Target } from '@mcp-inspect/protocol/target';
import type { Observer } from '@mcp-inspect/trace/conversation';
import type { Command } from 'commander';
import { CommandError, cleanUpOnSignal, EXIT } from '../exit.ts';
import { addClientOptions, type ClientOptions, readSettings } from '../options/client.ts';
import { collect, inlineOrFile } from '../options/input.ts';
import { muteOption } from '../options/mute.ts';
import { addTargetOptions, requireTarget, type TargetOptions } from '../options/target.ts';
import { narrator } from '../output/narration.ts';
import { printOutcome } from '../output/outcome.ts';
import { remark, showStatus } from '../output/terminal.ts';
import { type FindingsTold, watchInPassing } from './passing-findings.ts';

const SLOW_START_MS = 3000;

export interface HeadlessOptions extends TargetOptions, ClientOptions {
  json?: boolean;
  trace?: string;
  answer?: string[];
  mute?: string[];
  /** Set by a command, and by no flag. */
  findingsTold?: FindingsTold;
  /** In place of the usual remarks on stderr. */
  narrate?: Observer;
}

export function addHeadlessOptions(command: Command): Command {
  command
    .optionsGroup('Output:')
    .option('--json', 'print JSON, with numbers and keys as the server sent them')
    .option('--trace <file>', 'record every event in this file')
    .addOption(muteOption());
  return addClientOptions(addTargetOptions(command)).option(
    '--answer <answer|@FILE>',
    "answer the server's next question: JSON, text for sampling, accept, decline or cancel; repeatable",
    collect,
  );
}

/** Returns what ends the recording. */
async function recordTo(path: string, session: Session): Promise<() => void> {
  const [{ TraceWriter }, { createHeader }] = await Promise.all([
    import('@mcp-inspect/trace/node/trace-writer'),
    import('@mcp-inspect/trace/format'),
  ]);
  const writer = new TraceWriter(path, createHeader(session.target));
  if (writer.problem) throw new CommandError(writer.problem);
  session.recorder.listen(writer.append);
  return () => {
    writer.close();
    if (writer.problem) remark(writer.problem, 'red');
  };
}

/** The words after `--`, or the target that a command has already read from them: a pipe can be read only once. */
type Server = string[] | Target;

/** Runs `work` on a session that is not yet connected, and leaves no process behind however it ends. */
export async function withSession(
  server: Server,
  options: HeadlessOptions,
  work: (session: Session) => Promise<number>,
): Promise<void> {
  const prepared = (options.answer ?? []).map(inlineOrFile);
  const ask: Ask = async (question, signal) =>
    (await import('./answers.ts')).answerQuestion(question, prepared, signal);
  const target = Array.isArray(server) ? await requireTarget(server, options) : server;
  const session = new Session(target, readSettings(options), ask);
  if ('url' in session.target) session.signIn = (await import('./terminal-sign-in.ts')).terminalSignIn;
  const endRecording = options.trace ? await recordTo(options.trace, session) : undefined;
  let cancelling: Promise<void> | undefined;
  const end = async () => {
    cancelling ??= session.cancelTasks();
    await cancelling;
    await session.close();
    endRecording?.();
  };
  session.conversation.observe(options.narrate ?? narrator());
  const tellFindings = watchInPassing(session.conversation, options.findingsTold ?? 'wire', options.mute);
  cleanUpOnSignal(end);
  try {
    process.exitCode = await work(session);
  } finally {
    await end();
    tellFindings();
  }
}

export const exitCodeOfConnecting = ({ kind }: Failure): number => (kind === 'auth' ? EXIT.auth : EXIT.connection);

/** Connects, runs `work` and exits with the code that it returns. */
export function runHeadless(
  server: Server,
  options: HeadlessOptions,
  work: (session: Session) => Promise<number>,
): Promise<void> {
  return withSession(server, options, async (session) => {
    const slow = setTimeout(() => showStatus('Waiting for the server to answer. Ctrl-C cancels.'), SLOW_START_MS);
    const failure = await session.connect().finally(() => clearTimeout(slow));
    if (failure) {
      const { describeFailure } = await import('../output/diagnosis.ts');
      throw new CommandError(
        `Could not connect. ${describeFailure(session.conversation.connection)}`,
        exitCodeOfConnecting(failure),
      );
    }
    return work(session);
  });
}

/** Sends one request and prints how it ended. */
export function runRequest(words: string[], options: HeadlessOptions, method: string, params?: string): Promise<void> {
  return runHeadless(words, options, async (session) =>
    printOutcome(method, await session.call(method, params).done, options.json),
  );
}
