import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Translatable } from '@mcp-inspect/i18n';
import { msg } from '@mcp-inspect/i18n';
import type { CommandTarget, Failure } from '@mcp-inspect/protocol';
import {
  createFailure,
  maskArgs,
  maskCommand,
  maskEnv,
  rememberSecretsOfProcess,
  UNKNOWN_METHOD,
} from '@mcp-inspect/protocol';
import type { EventFields, Recorder } from '@mcp-inspect/trace';
import type { OutgoingFrame, Transport, TransportSink } from '../transport.ts';
import { withTimeout } from '../waiting.ts';
import { serverEnvironment } from './environment.ts';
import { endTree, startTree } from './process-tree.ts';
import { programLanguage } from './program-language.ts';
import { ServerOutput } from './server-output.ts';

const STDIN_GRACE_MS = 1000;
const DRAIN_MS = 500;

export function describeSpawnError({ code, message }: NodeJS.ErrnoException, { command, cwd }: CommandTarget): Failure {
  // Node reports a missing folder as a missing command.
  if (cwd !== undefined && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    const text = msg('spawn.no-folder', 'The working folder {folder} does not exist.', { folder: resolve(cwd) });
    return createFailure('spawn', text, { code: 'ENOTDIR' });
  }
  const params = { command: JSON.stringify(maskCommand(command)) };
  const failure = (text: Translatable) => createFailure('spawn', text, { code });
  if (code === 'ENOENT') return failure(msg('spawn.no-command', 'Cannot start {command}: no such command.', params));
  if (code === 'EACCES')
    return failure(msg('spawn.not-executable', 'Cannot start {command}: it is not executable.', params));
  // Node's message repeats the command, which may hold a secret.
  const error = message.replaceAll(command, () => maskCommand(command));
  return failure(msg('spawn.failed', 'Cannot start {command}: {error}.', { ...params, error }));
}

export function exitFailure(
  { code, signal }: { code: number | null; signal: string | null },
  stderr: string[],
): Failure {
  const text = signal
    ? msg('process.killed', 'The server was ended by {signal}.', { signal })
    : msg('process.exited', 'The server exited with code {code}.', { code: String(code) });
  return createFailure('exited', text, { stderr });
}

/** Builds the `process-start` event. It also remembers the secrets that it masks, because the server may print them. */
export function processStart(target: CommandTarget, pid?: number): EventFields {
  const { command, args, env, cwd = '.' } = target;
  rememberSecretsOfProcess([command, ...args], serverEnvironment(target), env);
  const shown = { command: maskCommand(command), args: maskArgs(args), cwd: resolve(cwd), env: maskEnv(env) };
  return { type: 'process-start', ...shown, pid, language: programLanguage(target) };
}

export class StdioTransport implements Transport {
  readonly name = 'stdio';
  private readonly output: ServerOutput;
  private starting?: Promise<Failure | undefined>;
  private running?: { child: ChildProcessWithoutNullStreams; ended: Promise<void> };

  constructor(
    private readonly target: CommandTarget,
    private readonly recorder: Recorder,
    private readonly sink: TransportSink,
  ) {
    this.output = new ServerOutput(recorder, sink);
  }

  start(): Promise<Failure | undefined> {
    this.starting = startTree(this.target).then(
      (child) => this.attach(child),
      (error) => describeSpawnError(error, this.target),
    );
    return this.starting;
  }

  send({ text, messages }: OutgoingFrame): undefined {
    const method = messages[0]?.method;
    if (method === 'server/discover' || method === UNKNOWN_METHOD) this.output.probeNoise.expect();
    this.running?.child.stdin.write(`${text}\n`);
  }

  async close(): Promise<void> {
    await this.starting;
    if (!this.running) return this.output.end();
    const { child, ended } = this.running;
    child.stdin.end();
    await withTimeout(ended, STDIN_GRACE_MS);
    await endTree(child);
    await ended;
  }

  private attach(child: ChildProcessWithoutNullStreams): undefined {
    this.recorder.record(processStart(this.target, child.pid));
    child.stdout.on('data', this.output.pushStdout);
    child.stderr.on('data', this.output.pushStderr);
    // A write to a server that has exited fails. The exit is reported instead.
    child.stdin.on('error', () => {});
    this.running = { child, ended: this.watchForExit(child) };
  }

  private async watchForExit(child: ChildProcessWithoutNullStreams): Promise<void> {
    const drained = new Promise((done) => child.once('close', done));
    // On Windows a missing command is reported only here, by an `error` event instead of `exit`.
    const error = await new Promise<Error | undefined>((done) =>
      child.once('exit', () => done(undefined)).once('error', done),
    );
    const treeEnded = endTree(child);
    await withTimeout(drained, DRAIN_MS);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    this.output.end();
    const exit = { code: child.exitCode, signal: child.signalCode };
    this.recorder.record({ type: 'process-exit', ...exit });
    this.sink.lost(error ? describeSpawnError(error, this.target) : exitFailure(exit, this.output.stderrTail));
    await treeEnded;
  }
}
