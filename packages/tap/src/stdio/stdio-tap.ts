import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { defer, endTree, exitFailure, signalTree, withTimeout } from '@mcp-inspect/client';
import type { CommandTarget, Failure } from '@mcp-inspect/protocol';
import type { TapSession } from '../tap-session.ts';
import {
  ENDING_SIGNALS,
  type Exit,
  HOST_ENDED,
  HOST_GRACE_MS,
  HOST_LEAVING,
  mayBeEndedByHost,
  SERVER_ENDED,
  SIGNALS,
  startServer,
} from './server-process.ts';
import { type HostStreams, StdioRelays } from './stdio-relays.ts';

const DRAIN_MS = 500;

/** Runs the server for the host that started the tap, and forwards its stdio. */
export class StdioTap {
  private hostHasLeft = false;
  private wasSignalled = false;
  private readonly hostLeaving = defer<void>();

  constructor(
    private readonly target: CommandTarget,
    private readonly tapSession: TapSession,
    private readonly host: HostStreams,
  ) {}

  /** Resolves once the server has ended and its output is forwarded, or with why it could not start. */
  async run(): Promise<Exit | Failure> {
    const { recorder } = this.tapSession;
    const child = await startServer(this.target, recorder);
    if (!('kind' in child)) return this.relayUntilExit(child);
    recorder.record({ type: 'close', failure: child });
    return child;
  }

  private async relayUntilExit(child: ChildProcessWithoutNullStreams): Promise<Exit> {
    const pid = child.pid as number;
    const relays = new StdioRelays(this.tapSession, this.host, child);
    this.host.stdin.on('end', () => this.onHostLeaving());
    const forwardSignal = (signal: NodeJS.Signals) => this.forwardSignal(signal, pid);
    for (const signal of SIGNALS) process.on(signal, forwardSignal);

    const closed = new Promise<boolean>((done) => child.once('close', () => done(true)));
    await new Promise((done) => child.once('exit', done).once('error', done));
    const wasExpected = await this.wasEndedByHost(child);
    await endTree(child);
    await this.drain(child, closed);
    await relays.from.server.finished;
    for (const signal of SIGNALS) process.off(signal, forwardSignal);

    const exit = { code: child.exitCode, signal: child.signalCode };
    this.tapSession.flush();
    relays.recording.end();
    this.recordEnd(exit, wasExpected, relays.recording.server.stderrTail);
    return exit;
  }

  private async wasEndedByHost({ exitCode, signalCode }: ChildProcessWithoutNullStreams): Promise<boolean> {
    const mayBeHost = mayBeEndedByHost({ code: exitCode, signal: signalCode });
    if (mayBeHost) await withTimeout(this.hostLeaving.promise, HOST_GRACE_MS);
    return this.wasSignalled || (this.hostHasLeft && mayBeHost);
  }

  /** Waits until a slow host has read all output, but not for a leftover child process that keeps the pipes open. */
  private async drain({ stdout, stderr }: ChildProcessWithoutNullStreams, closed: Promise<boolean>): Promise<void> {
    let mayHaveMore = true;
    while (mayHaveMore) {
      const wasStalled = stdout.isPaused() || stderr.isPaused();
      if (await withTimeout(closed, DRAIN_MS)) return;
      mayHaveMore = !this.wasSignalled && (wasStalled || stdout.isPaused() || stderr.isPaused());
    }
    for (const stream of [stdout, stderr]) stream.destroy();
  }

  private recordEnd(exit: Exit, wasExpected: boolean, stderr: string[]): void {
    const { tapSession } = this;
    tapSession.breakpoints.releaseAll(SERVER_ENDED, 'drop');
    tapSession.recorder.record({ type: 'process-exit', ...exit });
    if (wasExpected) tapSession.abandon(HOST_ENDED);
    tapSession.recorder.record({ type: 'close', failure: wasExpected ? undefined : exitFailure(exit, stderr) });
  }

  private forwardSignal(signal: NodeJS.Signals, pid: number): void {
    if (ENDING_SIGNALS.includes(signal)) {
      this.wasSignalled = true;
      this.onHostLeaving();
    }
    signalTree(pid, signal);
  }

  private onHostLeaving(): void {
    this.hostHasLeft = true;
    this.hostLeaving.resolve();
    this.tapSession.flush();
    this.tapSession.breakpoints.disable(HOST_LEAVING);
  }
}
