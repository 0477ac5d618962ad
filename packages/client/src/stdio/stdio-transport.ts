import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Failure } from '@mcp-inspect/protocol/failure';
import { maskArgs, maskCommand, maskEnv } from '@mcp-inspect/protocol/mask';
import { UNKNOWN_METHOD } from '@mcp-inspect/protocol/spec';
import type { CommandTarget } from '@mcp-inspect/protocol/target';
import type { EventFields } from '@mcp-inspect/trace/events';
import { describeExit } from '@mcp-inspect/trace/log/describe';
import type { Recorder } from '@mcp-inspect/trace/recorder';
import type { OutgoingFrame, Transport, TransportSink } from '../transport.ts';
import { within } from '../waiting.ts';
import { endTree, startTree } from './process-tree.ts';
import { ServerOutput } from './server-output.ts';

const STDIN_GRACE_MS = 1000;
const DRAIN_MS = 500;

export function describeSpawnError({ code, message }: NodeJS.ErrnoException, { command, cwd }: CommandTarget): Failure {
  // Node reports a missing folder as a missing command.
  if (cwd !== undefined && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    return { kind: 'spawn', code: 'ENOTDIR', message: `The working folder ${resolve(cwd)} does not exist.` };
  }
  const cause = code === 'ENOENT' ? 'no such command' : code === 'EACCES' ? 'it is not executable' : message;
  return { kind: 'spawn', code, message: `Cannot start ${JSON.stringify(maskCommand(command))}: ${cause}.` };
}

export function processStart({ command, args, env, cwd = '.' }: CommandTarget, pid?: number): EventFields {
  const shown = { command: maskCommand(command), args: maskArgs(args), cwd: resolve(cwd), env: maskEnv(env) };
  return { type: 'process-start', ...shown, pid };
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
    await within(ended, STDIN_GRACE_MS);
    await endTree(child);
    await ended;
  }

  private attach(child: ChildProcessWithoutNullStreams): undefined {
    this.recorder.record(processStart(this.target, child.pid));
    child.stdout.on('data', this.output.pushStdout);
    child.stderr.on('data', this.output.pushStderr);
    // A write to a dead server fails, and its exit tells the story.
    child.stdin.on('error', () => {});
    this.running = { child, ended: this.watchForExit(child) };
  }

  private async watchForExit(child: ChildProcessWithoutNullStreams): Promise<void> {
    const drained = new Promise((done) => child.once('close', done));
    // On Windows a missing command shows only now, as an error in place of the exit.
    const error = await new Promise<Error | undefined>((done) =>
      child.once('exit', () => done(undefined)).once('error', done),
    );
    const treeEnded = endTree(child);
    await within(drained, DRAIN_MS);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    this.output.end();
    const exit = { code: child.exitCode, signal: child.signalCode };
    this.recorder.record({ type: 'process-exit', ...exit });
    const exited = {
      kind: 'exited',
      message: `The server ${describeExit(exit)}.`,
      stderr: this.output.stderrTail,
    } as const;
    this.sink.lost(error ? describeSpawnError(error, this.target) : exited);
    await treeEnded;
  }
}
