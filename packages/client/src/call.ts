import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, msg, sentences } from '@mcp-inspect/i18n';
import {
  asNumber,
  asObject,
  asString,
  membersOf,
  objectText,
  type PlainObject,
  parsePlain,
  sliceAt,
  stringAt,
  withMember,
} from '@mcp-inspect/json';
import type { Failure, Message } from '@mcp-inspect/protocol';
import { createFailure, judgeReply, startedTaskId, type Verdict, wantsInput } from '@mcp-inspect/protocol';
import { note, type Recorder } from '@mcp-inspect/trace';
import type { Connection, SendOptions } from './connection.ts';
import type { PendingRequest } from './pending-requests.ts';
import { needsUser, type Responder } from './responder.ts';
import { LONGEST_TIMER_MS } from './waiting.ts';

const MAX_ROUNDS = 50;
/**
 * Progress, input rounds and polls each restart the timeout. So if the user set a timeout, the whole call is limited to
 * this multiple of it.
 */
const MAX_TIMEOUT_FACTOR = 6;
const DEFAULT_POLL_MS = 1000;
const POLL_RANGE_MS = { min: 50, max: 30_000 };
/** The pause between input rounds that have no question. It doubles each time, up to `max`. */
const ROUND_PAUSE_MS = { first: 50, max: 1000 };
export const CANCELLED = createFailure('cancelled', msg('call.cancelled', 'Cancelled by the user.'));
const TOO_MANY_ROUNDS = createFailure(
  'limit',
  msg('call.too-many-rounds', 'The server asked for input more than {limit} times.', { limit: MAX_ROUNDS }),
);

type Replied = { reply: Message; seq: number; verdict: Verdict; failure?: undefined };
export type CallOutcome = Replied | { failure: Failure; reply?: undefined; verdict?: undefined };

export interface CallContext {
  connection: Connection;
  recorder: Recorder;
  responder: Responder;
  /** The timeout that the user or the caller chose, or else Infinity. It may change during the call. */
  chosenTimeoutMs(): number;
  send(method: string, params?: string, options?: SendOptions): PendingRequest;
}

class CallEnded extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

function emptyTaskFailure({ status, statusMessage }: PlainObject): Failure {
  const problem =
    status === 'failed'
      ? msg('call.task-without-error', 'The task failed, but its reply has no error.')
      : msg('call.task-without-result', 'The task completed, but its reply has no result.');
  const text = asString(statusMessage);
  const details = text ? msg('call.task-status-message', 'Its status message is: {text}', { text }) : undefined;
  return createFailure('refused', sentences(problem, details));
}

/** One request, with its input rounds and its task, up to the final reply. */
export class Call {
  /** The `seq` of its first frame. */
  readonly seq: number;
  readonly done: Promise<CallOutcome>;
  private readonly cancellation = new AbortController();
  private current: PendingRequest;
  private taskId?: string;
  private totalTimer?: NodeJS.Timeout;
  private total = { limitMs: Number.POSITIVE_INFINITY, since: 0 };
  private keepsWaiting = false;

  constructor(
    private readonly context: CallContext,
    private readonly method: string,
    private readonly params: string | undefined,
    private readonly options?: SendOptions,
  ) {
    const { signal } = context.connection;
    const stop = () => this.cancellation.abort(signal.reason);
    signal.addEventListener('abort', stop);
    this.current = context.send(method, params, options);
    this.seq = this.current.seq;
    this.updateTimeout();
    this.done = this.follow()
      .catch((error) => {
        if (error instanceof CallEnded) return { failure: error.failure };
        throw error;
      })
      .finally(() => {
        clearTimeout(this.totalTimer);
        signal.removeEventListener('abort', stop);
      });
  }

  get isTask(): boolean {
    return this.taskId !== undefined;
  }

  /** The time until the call times out, if nothing more comes. */
  get timeLeft(): number {
    return Math.min(this.context.connection.pending.timeLeft(this.current), this.totalTimeLeft);
  }

  /** Removes the timeout of this call, with all its later rounds and polls. */
  keepWaiting(): void {
    this.keepsWaiting = true;
    this.context.connection.pending.removeTimeout(this.current);
    this.updateTimeout();
  }

  /** Limits the duration of the whole call. A limit that has changed counts from now. */
  updateTimeout(): void {
    const limitMs = this.keepsWaiting ? Number.POSITIVE_INFINITY : this.context.chosenTimeoutMs() * MAX_TIMEOUT_FACTOR;
    if (limitMs === this.total.limitMs) return;
    clearTimeout(this.totalTimer);
    this.total = { limitMs, since: performance.now() };
    this.startTotalTimer();
  }

  /** Cancels the call at once. For a task, the promise resolves when the request `tasks/cancel` has ended. */
  async cancel(failure = CANCELLED): Promise<void> {
    if (this.cancellation.signal.aborted) return;
    const { connection, recorder, send } = this.context;
    this.cancellation.abort(failure);
    if (this.taskId === undefined && connection.pending.where((each) => each === this.current).length > 0) {
      connection.cancel(this.current, failure);
      return;
    }
    if (!connection.abandon(this.current, failure)) connection.recordAbandon(this.seq, failure);
    if (this.taskId === undefined) return;
    const { reply } = await send('tasks/cancel', JSON.stringify({ taskId: this.taskId })).done;
    if (reply?.error === undefined) return;
    const reason = asString(asObject(reply.error).message) ?? '';
    recorder.record(note(msg('call.cancel-refused', 'The server refused to cancel the task: {reason}', { reason })));
  }

  /** The count starts again after a wait for the user. */
  private get totalTimeLeft(): number {
    const { limitMs, since } = this.total;
    return Math.max(since, this.context.connection.pending.lastPausedAt) + limitMs - performance.now();
  }

  private startTotalTimer(): void {
    const { limitMs } = this.total;
    if (!(limitMs <= LONGEST_TIMER_MS)) return;
    this.totalTimer = setTimeout(
      () => {
        if (this.totalTimeLeft > 0) return this.startTotalTimer();
        const text = msg(
          'call.no-result',
          'There is still no result after {duration}, which is {factor} times the timeout.',
          {
            duration: formatDuration(limitMs),
            factor: MAX_TIMEOUT_FACTOR,
          },
        );
        void this.cancel(createFailure('timeout', text));
      },
      Math.max(0, this.totalTimeLeft),
    );
  }

  private async awaitReply(request: PendingRequest): Promise<Replied> {
    this.current = request;
    if (this.keepsWaiting) this.context.connection.pending.removeTimeout(request);
    const outcome = await request.done;
    if (outcome.failure) throw new CallEnded(outcome.failure);
    return { ...outcome, verdict: judgeReply(this.method, outcome.reply, request.message.method) };
  }

  private request(method: string, params: string, options?: SendOptions): Promise<Replied> {
    if (this.cancellation.signal.aborted) throw new CallEnded(this.cancellation.signal.reason);
    return this.awaitReply(
      this.context.send(method, params, { isIndependent: this.options?.isIndependent, ...options }),
    );
  }

  private fail(failure: Failure): never {
    void this.cancel(failure);
    throw new CallEnded(this.cancellation.signal.reason);
  }

  private async follow(): Promise<Replied> {
    let latest = await this.awaitReply(this.current);
    let rounds = 0;
    let busyWait: { since: number; pauses: number } | undefined;
    while (latest.verdict.status === 'pending' && wantsInput(latest.reply)) {
      const state = sliceAt(latest.reply.text, ['result', 'requestState']);
      const hasNoInputRequests = Object.keys(asObject(asObject(latest.reply.result).inputRequests)).length === 0;
      // A reply with a `requestState` and no question means that the server is busy. We must send the request again.
      busyWait =
        hasNoInputRequests && state !== undefined ? (busyWait ?? { since: performance.now(), pauses: 0 }) : undefined;
      if (busyWait) await this.pauseBeforeRound(busyWait.since, busyWait.pauses++);
      else if (++rounds > MAX_ROUNDS) this.fail(TOO_MANY_ROUNDS);
      const withAnswers = withMember(this.params, 'inputResponses', await this.gatherInput(latest));
      const params = withMember(withAnswers, 'requestState', state);
      latest = await this.request(this.method, params, {
        isRaw: this.options?.isRaw,
        timeoutMs: this.options?.timeoutMs,
      });
    }
    return latest.verdict.status === 'pending' ? this.followTask(latest) : latest;
  }

  private async pauseBeforeRound(since: number, pauses: number): Promise<void> {
    const timeoutMs = this.context.connection.pending.timeLeft(this.current);
    if (performance.now() - since >= timeoutMs) {
      const text = msg('call.always-busy', 'For {duration}, the server only asked to send {method} again.', {
        duration: formatDuration(timeoutMs),
        method: this.method,
      });
      this.fail(createFailure('timeout', text));
    }
    await this.pause(Math.min(ROUND_PAUSE_MS.first * 2 ** pauses, ROUND_PAUSE_MS.max));
  }

  /** Ends early if the call is cancelled. */
  private async pause(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.cancellation.signal }).catch(() => {});
  }

  /** The answers to a reply's `inputRequests`, except those in `answered`; undefined if there are none. */
  private async gatherInput({ reply, seq }: Replied, answered = new Set<string>()): Promise<string | undefined> {
    const answers: [string, string][] = [];
    for (const [key, request] of membersOf(sliceAt(reply.text, ['result', 'inputRequests']))) {
      if (answered.has(key)) continue;
      answered.add(key);
      const question = {
        method: stringAt(request, ['method']) ?? '',
        params: sliceAt(request, ['params']) ?? '{}',
        seq,
        key,
      };
      const { responder, connection } = this.context;
      const answering = responder.answer(question, this.cancellation.signal);
      // The request that asked has had its reply, so no pending one waits for this answer.
      const answer = await (needsUser(question.method)
        ? connection.pending.pauseTimeoutsDuring(answering, [])
        : answering);
      if (!answer) this.fail(CANCELLED);
      if ('error' in answer) {
        // `inputResponses` cannot carry an error, so the call ends here.
        const reason = asString(asObject(parsePlain(answer.error)).message) ?? '';
        this.fail(
          createFailure(
            'refused',
            msg('call.input-not-answered', 'The call needs {method}, which was not answered: {reason}', {
              method: question.method,
              reason,
            }),
          ),
        );
      }
      answers.push([key, answer.result]);
    }
    return answers.length > 0 ? objectText(answers) : undefined;
  }

  private async followTask(started: Replied): Promise<Replied> {
    this.taskId = startedTaskId(started.reply);
    const task = JSON.stringify({ taskId: this.taskId });
    const isExtension = asObject(started.reply.result).resultType === 'task';
    const answered = new Set<string>();
    let latest = started;
    while (latest.verdict.status === 'pending') {
      const result = asObject(latest.reply.result);
      const state = asObject(result.task ?? result);
      if (!isExtension && state.status !== 'working') {
        // In 2025-11-25 the server sends the task's questions during this request, which blocks until the task ends.
        return this.request('tasks/result', task, { timeoutMs: Number.POSITIVE_INFINITY });
      }
      if (['completed', 'failed'].includes(String(state.status)) && latest !== started) {
        // The task has ended, so there is nothing to cancel.
        this.taskId = undefined;
        this.fail(emptyTaskFailure(state));
      }
      const answers = await this.gatherInput(latest, answered);
      const updated = answers && (await this.request('tasks/update', withMember(task, 'inputResponses', answers)));
      if (updated && updated.verdict.status !== 'pending') return updated;
      const interval = asNumber(state.pollIntervalMs ?? state.pollInterval) ?? DEFAULT_POLL_MS;
      await this.pause(Math.min(Math.max(interval, POLL_RANGE_MS.min), POLL_RANGE_MS.max));
      latest = await this.request('tasks/get', task);
    }
    return latest;
  }
}
