import { setTimeout as delay } from 'node:timers/promises';
import { defer, exitFailure, signalTree, withTimeout } from '@mcp-inspect/client';
import { formatDuration, msg, type Translatable } from '@mcp-inspect/i18n';
import { type CommandTarget, type Failure, maskGivenSecrets, type Target } from '@mcp-inspect/protocol';
import { note } from '@mcp-inspect/trace';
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
} from '../stdio/server-process.ts';
import type { HostStreams } from '../stdio/stdio-relays.ts';
import type { TapSession } from '../tap-session.ts';
import { HostLink } from './host-link.ts';
import { LINE_TOO_LONG, readLines } from './lines.ts';
import { ProblemFinder } from './problem.ts';
import { announceChanges, reopen } from './reopen.ts';
import { Router } from './router.ts';
import { ServerRun } from './server-run.ts';

/** How long a server has to exit by itself once its stdin is closed. */
const STDIN_GRACE_MS = 1000;
/** The SDKs' clients give up on a request after 60 s, so the host hears of a slow start before that. */
const SLOW_START_MS = 30_000;

const RESTARTED = msg(
  'tap.watch.restarted',
  'mcp-inspect restarted the server before it answered, because its source changed. The request may have run in part. Send it again if that is safe.',
);
const STILL_STARTING = msg(
  'tap.watch.still-starting',
  'mcp-inspect restarted the server, and it has not answered for {duration}. Look for slow code or `input()` that runs before the server starts. Requests will work again once it answers.',
  { duration: formatDuration(SLOW_START_MS) },
);

export interface WatchHooks {
  /** Puts a message into the language of the host's user. */
  translate(text: Translatable): string;
  warn(text: string): void;
  /** Called just before each start of the server. */
  onStart(): void;
}

/** A stdio tap that replaces its server when asked to, and stands in while there is none. The host stays connected. */
export class WatchingTap {
  private readonly link: HostLink;
  private readonly router: Router;
  private readonly problems: ProblemFinder;
  /** Resolves when the current run should end, for a restart or because the host has left. */
  private interruption = defer<undefined>();
  private isInterrupted = false;
  private hostHasLeft = false;
  private signal: NodeJS.Signals | null = null;

  constructor(
    private readonly target: CommandTarget & Pick<Target, 'protocol'>,
    private readonly tapSession: TapSession,
    private readonly host: HostStreams,
    private readonly hooks: WatchHooks,
  ) {
    this.link = new HostLink(host.stdout, tapSession.recorder, target.protocol);
    this.router = new Router(tapSession, this.link, host.stdout);
    this.problems = new ProblemFinder(tapSession.recorder, target);
  }

  /** Resolves once the host has left and the last server has ended. */
  async run(): Promise<Exit> {
    const { stdin, stdout, stderr } = this.host;
    readLines(stdin, this.router.fromHost, () => this.warn(LINE_TOO_LONG));
    stdin.on('end', this.leave).on('error', this.leave);
    stdout.on('error', this.leave);
    stderr.on('error', () => {});
    for (const signal of SIGNALS) process.on(signal, this.forwardSignal);
    do await this.runServer();
    while (!this.hostHasLeft);
    for (const signal of SIGNALS) process.off(signal, this.forwardSignal);
    return { code: 0, signal: this.signal };
  }

  restart(reason: Translatable): void {
    if (this.isInterrupted) return;
    this.warn(reason);
    this.interrupt();
  }

  /** Says something in the trace and on stderr. */
  readonly warn = (text: Translatable): void => {
    this.tapSession.recorder.record(note(text));
    this.hooks.warn(this.hooks.translate(text));
  };

  private async runServer(): Promise<void> {
    const { router, tapSession, host } = this;
    this.interruption = defer();
    this.isInterrupted = false;
    router.onInitialize = undefined;
    this.hooks.onStart();
    const child = await startServer(this.target, tapSession.recorder);
    router.server = 'kind' in child ? undefined : new ServerRun(child, tapSession.recorder, host, router.fromServer);
    const failure = router.server ? await this.serve(router.server) : (child as Failure);
    router.server = undefined;
    await this.close(failure);
    await this.interruption.promise;
  }

  /** Resolves once the server has ended, with a failure unless we or the host ended it. */
  private async serve(server: ServerRun): Promise<Failure | undefined> {
    const refused = defer<Failure>();
    void this.open(server).then((failure) => failure && refused.resolve(failure));
    const exited = server.exited.then(() => 'exited' as const);
    const end = await Promise.race([exited, refused.promise, server.overflowed.promise, this.interruption.promise]);
    this.router.setMode('hold');
    if (!end && !this.hostHasLeft) this.link.restartError = this.hooks.translate(RESTARTED);
    const exit = await server.stop(delay(STDIN_GRACE_MS, undefined, { ref: false }));
    this.tapSession.breakpoints.releaseAll(SERVER_ENDED, 'drop');
    this.tapSession.recorder.record({ type: 'process-exit', ...exit });
    if (end !== 'exited') return end;
    if (mayBeEndedByHost(exit)) await withTimeout(this.interruption.promise, HOST_GRACE_MS);
    return this.hostHasLeft && mayBeEndedByHost(exit) ? undefined : exitFailure(exit, server.stderrTail);
  }

  private async open(server: ServerRun): Promise<Failure | undefined> {
    const { link, router } = this;
    const isCurrent = () => !server.isStopping && !this.isInterrupted;
    const giveUp = () => isCurrent() && router.setMode({ problem: this.hooks.translate(STILL_STARTING) });
    const slow = setTimeout(giveUp, SLOW_START_MS);
    const failure = await reopen(server, link, this.warn);
    clearTimeout(slow);
    if (failure || !isCurrent()) return failure;
    void announceChanges(server, link);
    router.setMode('forward');
    return undefined;
  }

  /** Answers what the server left open, and ends its connection in the trace. */
  private async close(failure: Failure | undefined): Promise<void> {
    const { link, router, tapSession, hooks } = this;
    const lines = failure ? await this.problems.explain(failure) : [RESTARTED];
    // The cause quotes the server's output, and the host may pass it on to a model.
    const problem = maskGivenSecrets(lines.map(hooks.translate).join('\n'));
    const diedAtProbe = [...link.waiting.values()].some(({ method }) => method === 'server/discover');
    if (failure) hooks.warn(problem);
    if (this.hostHasLeft) {
      router.recordHeld();
      if (!failure) tapSession.abandon(HOST_ENDED);
    } else {
      if (this.isInterrupted) router.holdOpeningAgain();
      link.standIn(problem);
      link.forgetServer(hooks.translate(SERVER_ENDED));
    }
    tapSession.recorder.record({ type: 'close', failure });
    if (this.isInterrupted) return;
    // Some older servers exit on `server/discover`. The host then sends `initialize`, which a new one may answer.
    if (diedAtProbe) router.onInitialize = () => this.interrupt();
    router.setMode({ problem });
  }

  private interrupt(): void {
    this.isInterrupted = true;
    this.router.setMode('hold');
    this.interruption.resolve(undefined);
  }

  private readonly leave = (): void => {
    this.hostHasLeft = true;
    this.tapSession.breakpoints.disable(HOST_LEAVING);
    this.interrupt();
  };

  private readonly forwardSignal = (signal: NodeJS.Signals): void => {
    if (ENDING_SIGNALS.includes(signal)) {
      this.signal = signal;
      this.leave();
    }
    const pid = this.router.server?.child.pid;
    if (pid !== undefined) signalTree(pid, signal);
  };
}
