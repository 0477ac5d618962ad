import { setTimeout as sleep } from 'node:timers/promises';
import { objectText, withMember } from '@mcp-inspect/json/compose';
import { asNumber, asObject, asString, parsePlain } from '@mcp-inspect/json/plain';
import { membersOf, sliceAt, stringAt } from '@mcp-inspect/json/slices';
import type { Failure } from '@mcp-inspect/protocol/failure';
import type { Message } from '@mcp-inspect/protocol/message';
import { judgeReply, startedTaskId, type Verdict, wantsInput } from '@mcp-inspect/protocol/verdict';
import type { Recorder } from '@mcp-inspect/trace/recorder';
import type { Connection, SendOptions } from './connection.ts';
import type { PendingRequest } from './pending-requests.ts';
import type { Responder } from './responder.ts';

const MAX_ROUNDS = 50;
const DEFAULT_POLL_MS = 1000;
const POLL_RANGE_MS = { least: 50, most: 30_000 };
export const CANCELLED: Failure = { kind: 'cancelled', message: 'Cancelled by the user.' };

type Replied = { reply: Message; seq: number; verdict: Verdict; failure?: undefined };
export type CallOutcome = Replied | { failure: Failure; reply?: undefined; verdict?: undefined };

export interface CallContext {
  connection: Connection;
  recorder: Recorder;
  responder: Responder;
  send(method: string, params?: string, options?: SendOptions): PendingRequest;
}

class CallEnded extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** One request, followed through its input rounds and its task to the reply that ends it. */
export class Call {
  /** The frame that began it. */
  readonly seq: number;
  readonly done: Promise<CallOutcome>;
  private readonly stopping = new AbortController();
  private current: PendingRequest;
  private taskId?: string;

  constructor(
    private readonly context: CallContext,
    private readonly method: string,
    private readonly params: string | undefined,
    options?: SendOptions,
  ) {
    const { signal } = context.connection;
    const stop = () => this.stopping.abort(signal.reason);
    signal.addEventListener('abort', stop);
    this.current = context.send(method, params, options);
    this.seq = this.current.seq;
    this.done = this.follow()
      .catch((error) => {
        if (error instanceof CallEnded) return { failure: error.failure };
        throw error;
      })
      .finally(() => signal.removeEventListener('abort', stop));
  }

  get isTask(): boolean {
    return this.taskId !== undefined;
  }

  /** Takes effect at once. For a task, it resolves when the server has acknowledged it. */
  async cancel(failure = CANCELLED): Promise<void> {
    if (this.stopping.signal.aborted) return;
    const { connection, recorder, send } = this.context;
    this.stopping.abort(failure);
    if (this.taskId === undefined && connection.pending.where((each) => each === this.current).length > 0) {
      connection.cancel(this.current, failure);
      return;
    }
    if (!connection.abandon(this.current, failure)) recorder.record({ type: 'abandon', request: this.seq, failure });
    if (this.taskId !== undefined) await send('tasks/cancel', JSON.stringify({ taskId: this.taskId })).done;
  }

  private async replyTo(request: PendingRequest): Promise<Replied> {
    this.current = request;
    const outcome = await request.done;
    if (outcome.failure) throw new CallEnded(outcome.failure);
    return { ...outcome, verdict: judgeReply(this.method, outcome.reply, request.message.method) };
  }

  private ask(method: string, params: string, options?: SendOptions): Promise<Replied> {
    if (this.stopping.signal.aborted) throw new CallEnded(this.stopping.signal.reason);
    return this.replyTo(this.context.send(method, params, options));
  }

  private giveUp(failure: Failure): never {
    void this.cancel(failure);
    throw new CallEnded(this.stopping.signal.reason);
  }

  private async follow(): Promise<Replied> {
    let latest = await this.replyTo(this.current);
    for (let round = 1; latest.verdict.status === 'pending' && wantsInput(latest.reply); round++) {
      if (round > MAX_ROUNDS)
        this.giveUp({ kind: 'limit', message: `The server asked for input more than ${MAX_ROUNDS} times.` });
      const withAnswers = withMember(this.params, 'inputResponses', await this.gatherInput(latest));
      const state = sliceAt(latest.reply.text, ['result', 'requestState']);
      latest = await this.ask(this.method, withMember(withAnswers, 'requestState', state));
    }
    return latest.verdict.status === 'pending' ? this.followTask(latest) : latest;
  }

  /** The answers to a reply's `inputRequests`, less those in `answered`; undefined if there are none. */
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
      const answer = await this.context.responder.answer(question, this.stopping.signal);
      if (!answer) this.giveUp(CANCELLED);
      if ('error' in answer) {
        // A round has no place for an error, so the call ends here.
        const reason = asString(asObject(parsePlain(answer.error)).message);
        this.giveUp({
          kind: 'refused',
          message: `The call needs ${question.method}, which was not answered: ${reason}`,
        });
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
        // In 2025-11-25 this request brings the task's questions, and blocks until the task ends.
        return this.ask('tasks/result', task, { timeoutMs: Number.POSITIVE_INFINITY });
      }
      if (['completed', 'failed'].includes(String(state.status)) && latest !== started) {
        const lack = state.status === 'failed' ? 'failed, but carries no error' : 'completed, but carries no result';
        const said = asString(state.statusMessage);
        // It is over, so there is nothing to cancel.
        this.taskId = undefined;
        this.giveUp({ kind: 'refused', message: `The task ${lack}${said ? `: ${said}` : '.'}` });
      }
      const answers = await this.gatherInput(latest, answered);
      const updated = answers && (await this.ask('tasks/update', withMember(task, 'inputResponses', answers)));
      if (updated && updated.verdict.status !== 'pending') return updated;
      const interval = asNumber(state.pollIntervalMs ?? state.pollInterval) ?? DEFAULT_POLL_MS;
      const pauseMs = Math.min(Math.max(interval, POLL_RANGE_MS.least), POLL_RANGE_MS.most);
      await sleep(pauseMs, undefined, { signal: this.stopping.signal }).catch(() => {});
      latest = await this.ask('tasks/get', task);
    }
    return latest;
  }
}
