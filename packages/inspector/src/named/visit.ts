import { AsyncResource } from 'node:async_hooks';
import type { Findings } from '@mcp-inspect/checks';
import type { Ask, Call, Session } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import type { Failure, Question } from '@mcp-inspect/protocol';
import type { Observer, TraceView } from '@mcp-inspect/trace';
import type { SignInState } from '../contract.ts';
import { ServerSession, type ServerSessionOptions } from '../sessions/server-session.ts';
import type { SharedSession } from './shared-session.ts';

export interface VisitOptions extends Pick<ServerSessionOptions, 'checks'> {
  /** For this command's calls only. 0 means none. */
  timeoutMs?: number;
  /** Answers a question at once, or returns undefined to let it wait. */
  askFirst(question: Question, signal: AbortSignal): ReturnType<Ask> | undefined;
  /** A question or a sign-in has begun to wait for the user. */
  onWait(): void;
  /** The command's first `connect` has ended. */
  onRefresh(failure: Failure | undefined): void;
}

/** An object that reads as `base` does, apart from the members in `own`. */
const overlay = <Base extends object>(base: Base, own: Partial<Base>): Base => Object.assign(Object.create(base), own);

/**
 * One command's use of a shared session. To the command it is a session of its own, but closing it ends only the
 * command's calls and observers, and its findings are only those that concern the command.
 */
export class Visit extends ServerSession {
  override readonly hasFreshLists = true;
  /** The ids of all the questions that its calls have left waiting. */
  readonly questionIds: number[] = [];
  private readonly calls = new Set<Call>();
  private readonly stopObserving: (() => void)[] = [];
  /** Events come from the server's pipes, but what the command does with them belongs in its own context. */
  private readonly context = new AsyncResource('Visit');
  private firstSeq: number;
  private hasConnected = false;
  private isClosed = false;
  private hasMetSignIn = false;
  /** The attempt to connect that this command last waited for. */
  private attempt: unknown;

  constructor(
    readonly shared: SharedSession,
    private readonly options: VisitOptions,
  ) {
    const { client, findings } = shared.live;
    super({ client: overlay(client, {}), findings: overlay(findings, {}), checks: options.checks });
    this.firstSeq = client.conversation.lastSeq + 1;
    Object.assign(this.client, this.clientMembers());
    Object.assign(this.findings, this.findingsMembers());
    // A request that is refused during a sign-in joins it, with no new prompt.
    this.client.conversation.observe((event) => {
      if (event.type === 'http-response' && [401, 403].includes(event.status)) this.noteSignIn();
    });
    shared.visits.add(this);
  }

  /** The first call makes sure that the server is up to date. A later one restarts it, as in any session. */
  override async connect({ restarts = this.hasConnected } = {}): Promise<Failure | undefined> {
    this.assertOpen();
    const { shared, options } = this;
    const isFirst = !this.hasConnected;
    this.hasConnected = true;
    if (!restarts && !shared.live.client.isReady) this.noteSignIn();
    const failure = await (restarts ? shared.restart() : shared.refresh());
    this.attempt = shared.live.connected;
    if (restarts) return failure;
    // A command that gives a verdict judges the whole connection, with its handshake.
    if (options.checks.deep) this.firstSeq = this.client.conversation.connection.firstSeq;
    if (isFirst && !this.isClosed) options.onRefresh(failure);
    return failure;
  }

  get wasRestartedByOthers(): boolean {
    return this.attempt !== this.shared.live.connected;
  }

  get view(): TraceView {
    return this.shared.live.view;
  }

  hasCallIn(row: number): boolean {
    return [...this.calls].some(({ seq }) => this.shared.live.rowOf(seq) === row);
  }

  waitingQuestions(): number[] {
    return this.questionIds.filter((id) => this.shared.live.questions.find(id));
  }

  /** The sign-in that this command waits for, if any. */
  waitingSignIn(): SignInState | undefined {
    return this.hasMetSignIn ? this.shared.live.signIn.state() : undefined;
  }

  noteSignIn(): void {
    if (!this.shared.live.signIn.state()) return;
    this.hasMetSignIn = true;
    this.context.runInAsyncScope(this.options.onWait);
  }

  /** Ends work that records in the trace, such as a model's turn. */
  stopWork(): Promise<unknown> {
    this.isClosed = true;
    return Promise.all(this.beforeClose.splice(0).map((end) => this.context.runInAsyncScope(end)));
  }

  override async close(): Promise<void> {
    const stopped = this.stopWork();
    for (const call of this.calls) void call.cancel();
    await stopped;
    for (const stop of this.stopObserving.splice(0)) stop();
    this.shared.visits.delete(this);
  }

  private assertOpen(): void {
    if (this.isClosed) throw new UserError(msg('session.command-stopped', 'The command or its session was stopped.'));
  }

  private clientMembers(): Partial<Session> {
    const { live } = this.shared;
    const { timeoutMs, askFirst, onWait } = this.options;
    const timeout = timeoutMs === undefined ? {} : { timeoutMs: timeoutMs || Number.POSITIVE_INFINITY };
    const observe = (observer: Observer) => {
      const stop = live.client.conversation.observe((...args) => this.context.runInAsyncScope(observer, null, ...args));
      this.stopObserving.push(stop);
      return stop;
    };
    const ask: Ask = (question, signal) => {
      const prepared = askFirst(question, signal);
      if (prepared) return prepared;
      // It waits in the session, so that the page can answer it too.
      const answer = live.questions.ask(question, signal);
      this.questionIds.push(live.questions.lastId);
      onWait();
      return answer;
    };
    return {
      conversation: overlay(live.client.conversation, { observe }),
      ask: (...args) => this.context.runInAsyncScope(ask, null, ...args),
      call: (method, params, options) => {
        this.assertOpen();
        const call = live.client.call(method, params, { isIndependent: true, ...timeout, ...options });
        live.track(call);
        this.calls.add(call);
        void call.done.then(() => this.calls.delete(call));
        return call;
      },
      // The server stays up for the next command, with the tasks that others began.
      close: async () => {},
      cancelTasks: async () => {},
    };
  }

  private findingsMembers(): Partial<Findings> {
    const { findings } = this.shared.live;
    const { rules, muted: alsoMuted = [] } = this.options.checks;
    const muted = new Set([...findings.muted, ...alsoMuted]);
    const isChosen = (id: string) => rules?.some((rule) => rule.id === id && (rule.watch || rule.review)) ?? true;
    return {
      muted,
      settled: () => findings.settled(),
      list: () =>
        findings
          .list(({ seq }) => seq >= this.firstSeq)
          .filter(({ rule }) => isChosen(rule))
          .map((finding) => ({ ...finding, muted: muted.has(finding.rule) || undefined })),
    };
  }
}
