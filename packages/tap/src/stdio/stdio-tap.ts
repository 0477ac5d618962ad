import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { serverEnvironment } from '@mcp-inspect/client/stdio/environment';
import { endTree, signalTree, startTree } from '@mcp-inspect/client/stdio/process-tree';
import { describeSpawnError, processStart } from '@mcp-inspect/client/stdio/stdio-transport';
import { within } from '@mcp-inspect/client/waiting';
import { msg } from '@mcp-inspect/i18n/translatable';
import type { Failure } from '@mcp-inspect/protocol/failure';
import type { CommandTarget } from '@mcp-inspect/protocol/target';
import { describeExit } from '@mcp-inspect/trace/log/describe';
import type { TapSession } from '../tap-session.ts';
import { type HostStreams, StdioRelays } from './stdio-relays.ts';

const IS_WINDOWS = process.platform === 'win32';
const ENDING_SIGNALS: NodeJS.Signals[] = IS_WINDOWS
  ? ['SIGINT', 'SIGBREAK', 'SIGHUP']
  : ['SIGINT', 'SIGTERM', 'SIGQUIT'];
const SIGNALS: NodeJS.Signals[] = IS_WINDOWS ? ENDING_SIGNALS : [...ENDING_SIGNALS, 'SIGHUP', 'SIGUSR1', 'SIGUSR2'];
const DRAIN_MS = 500;
const LEFT_WAITING: Failure = { kind: 'cancelled', message: 'The host ended the session before the reply.' };
const OWN_PATH = "A host's PATH is not your terminal's, so give the command's absolute path.";

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/** SIGKILL cannot be passed on, so a shell that outlives us ends the server's tree. Returns how to call that off. */
function killTreeIfWeDie(pid: number): () => void {
  if (IS_WINDOWS) return () => {};
  const script = 'read _; kill -s KILL -- "-$0"';
  const watcher = spawn('/bin/sh', ['-c', script, String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.on('error', () => {});
  return () => watcher.kill('SIGKILL');
}

/** Runs a server in our place, for the host that started us. */
export class StdioTap {
  private hostHasLeft = false;
  private wasSignalled = false;

  constructor(
    private readonly target: CommandTarget,
    private readonly tapSession: TapSession,
    private readonly host: HostStreams,
  ) {}

  /** Resolves once the server has ended and its output is handed on, or with why it could not start. */
  async run(): Promise<Exit | Failure> {
    const { target, tapSession } = this;
    tapSession.recorder.record({ type: 'connect', transport: 'stdio', tap: true });
    const child = await startTree(target).catch((error) => describeSpawnError(error, target));
    if ('kind' in child) {
      const failure = child.code === 'ENOENT' ? { ...child, message: `${child.message} ${OWN_PATH}` } : child;
      tapSession.recorder.record({ type: 'close', failure });
      return failure;
    }
    tapSession.recorder.record(processStart({ ...target, env: serverEnvironment(target) }, child.pid));
    return this.attend(child);
  }

  private async attend(child: ChildProcessWithoutNullStreams): Promise<Exit> {
    const pid = child.pid as number;
    const callOff = killTreeIfWeDie(pid);
    const relays = new StdioRelays(this.tapSession, this.host, child);
    this.host.stdin.on('end', () => this.leave());
    const passOn = (signal: NodeJS.Signals) => this.passOn(signal, pid);
    for (const signal of SIGNALS) process.on(signal, passOn);

    const closed = new Promise<boolean>((done) => child.once('close', () => done(true)));
    await new Promise((done) => child.once('exit', done).once('error', done));
    const wasExpected = this.wasSignalled || (this.hostHasLeft && child.exitCode === 0);
    await endTree(child);
    callOff();
    await this.drain(child, closed);
    await relays.from.server.finished;
    for (const signal of SIGNALS) process.off(signal, passOn);

    const exit = { code: child.exitCode, signal: child.signalCode };
    this.tapSession.flush();
    relays.recording.end();
    this.recordEnd(exit, wasExpected, relays.recording.server.stderrTail);
    return exit;
  }

  /** A slow host gets every last byte. But a process that the server left behind may hold the pipes open for good. */
  private async drain({ stdout, stderr }: ChildProcessWithoutNullStreams, closed: Promise<boolean>): Promise<void> {
    let mayHaveMore = true;
    while (mayHaveMore) {
      const wasStalled = stdout.isPaused() || stderr.isPaused();
      if (await within(closed, DRAIN_MS)) return;
      mayHaveMore = !this.wasSignalled && (wasStalled || stdout.isPaused() || stderr.isPaused());
    }
    for (const stream of [stdout, stderr]) stream.destroy();
  }

  private recordEnd(exit: Exit, wasExpected: boolean, stderr: string[]): void {
    const { tapSession } = this;
    tapSession.breakpoints.releaseAll(msg('breakpoint.server-ended', 'The server has ended.'), 'drop');
    tapSession.recorder.record({ type: 'process-exit', ...exit });
    if (wasExpected) tapSession.abandon(LEFT_WAITING);
    const failure: Failure = { kind: 'exited', message: `The server ${describeExit(exit)}.`, stderr };
    tapSession.recorder.record({ type: 'close', failure: wasExpected ? undefined : failure });
  }

  private passOn(signal: NodeJS.Signals, pid: number): void {
    if (ENDING_SIGNALS.includes(signal)) {
      this.wasSignalled = true;
      this.leave();
    }
    signalTree(pid, signal);
  }

  private leave(): void {
    this.hostHasLeft = true;
    this.tapSession.flush();
    this.tapSession.breakpoints.standDown(msg('breakpoint.host-leaving', 'The host is ending the session.'));
  }
}
