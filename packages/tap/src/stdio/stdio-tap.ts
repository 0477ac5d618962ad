import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import {
  defer,
  describeSpawnError,
  endTree,
  exitFailure,
  processStart,
  serverEnvironment,
  signalTree,
  startTree,
  withTimeout,
} from '@mcp-inspect/client';
import { msg, sentences } from '@mcp-inspect/i18n';
import type { CommandTarget, Failure } from '@mcp-inspect/protocol';
import { createFailure, failureText, withCause } from '@mcp-inspect/protocol';
import type { TapSession } from '../tap-session.ts';
import { type HostStreams, StdioRelays } from './stdio-relays.ts';

const IS_WINDOWS = process.platform === 'win32';
const ENDING_SIGNALS: NodeJS.Signals[] = IS_WINDOWS
  ? ['SIGINT', 'SIGBREAK', 'SIGHUP']
  : ['SIGINT', 'SIGTERM', 'SIGQUIT'];
const SIGNALS: NodeJS.Signals[] = IS_WINDOWS ? ENDING_SIGNALS : [...ENDING_SIGNALS, 'SIGHUP', 'SIGUSR1', 'SIGUSR2'];
const DRAIN_MS = 500;
const HOST_GRACE_MS = 500;
/** How a shell or a launcher such as uv reports SIGTERM. */
const TERMINATED_CODE = 143;
const HOST_ENDED = createFailure('cancelled', msg('tap.host-ended', 'The host ended the session before the reply.'));
const USE_ABSOLUTE_PATH = msg(
  'tap.use-absolute-path',
  "A host's PATH differs from your terminal's, so give the command's absolute path.",
);

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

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
    const { target, tapSession } = this;
    tapSession.recorder.record({ type: 'connect', transport: 'stdio', tap: true });
    const child = await startTree(target).catch((error) => describeSpawnError(error, target));
    if ('kind' in child) {
      const failure =
        child.code === 'ENOENT' ? withCause(child, sentences(failureText(child), USE_ABSOLUTE_PATH)) : child;
      tapSession.recorder.record({ type: 'close', failure });
      return failure;
    }
    tapSession.recorder.record(processStart({ ...target, env: serverEnvironment(target) }, child.pid));
    return this.relayUntilExit(child);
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

  /** OpenCode sends SIGTERM to the server before it ends the tap. So wait briefly to see if the host leaves too. */
  private async wasEndedByHost({ exitCode, signalCode }: ChildProcessWithoutNullStreams): Promise<boolean> {
    const mayBeHost = exitCode === 0 || exitCode === TERMINATED_CODE || signalCode === 'SIGTERM';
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
    tapSession.breakpoints.releaseAll(msg('breakpoint.server-ended', 'The server has ended.'), 'drop');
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
    this.tapSession.breakpoints.disable(msg('breakpoint.host-leaving', 'The host is ending the session.'));
  }
}
