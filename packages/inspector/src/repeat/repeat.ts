import type { Call } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import { REPEAT_LIMITS, Timings } from '@mcp-inspect/trace';
import type { RequestDraft } from '../contract.ts';
import { text, wholeNumber, wholeNumberIn } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { LiveSession } from '../sessions/live-session.ts';
import type { RepeatPlan, RepeatState } from './repeat-contract.ts';

/** Sends one request many times. Each request gets an ordinary row in the log. */
export class Repeat {
  status: RepeatState['status'] = 'running';
  private readonly timings = new Timings();
  private readonly inFlight = new Set<Call>();
  private readonly startedAt = performance.now();
  private endedAt?: number;
  private sent = 0;

  constructor(
    private readonly session: LiveSession,
    private readonly plan: RepeatPlan,
    draft: RequestDraft,
  ) {
    const { signal } = session.client.assertReady();
    const workers = Array.from({ length: plan.concurrency }, () => this.sendSequentially(draft, signal));
    void Promise.all(workers).then(() => this.end('done'));
  }

  cancel(): void {
    this.end('cancelled');
    for (const call of this.inFlight) call.cancel();
  }

  state(): RepeatState {
    const elapsedMs = (this.endedAt ?? performance.now()) - this.startedAt;
    return { ...this.plan, ...this.timings.summarize(), status: this.status, elapsedMs };
  }

  private async sendSequentially({ method, params, template }: RequestDraft, connection: AbortSignal): Promise<void> {
    const { client } = this.session;
    while (this.status === 'running' && this.sent < this.plan.times) {
      this.sent++;
      const call = client.call(method, params, { template });
      this.inFlight.add(call);
      await call.done;
      this.inFlight.delete(call);
      this.timings.add(client.conversation.rows, this.session.rowOf(call.seq));
      if (connection.aborted) this.end('disconnected');
    }
  }

  private end(status: RepeatState['status']): void {
    if (this.status !== 'running') return;
    this.status = status;
    this.endedAt = performance.now();
    this.session.changed('now');
  }
}

export const repeatOperations = {
  /** Returns at once. The session's state shows the progress. */
  repeat: operation(
    {
      row: wholeNumber,
      entry: text,
      times: wholeNumberIn(1, REPEAT_LIMITS.times),
      concurrency: wholeNumberIn(1, REPEAT_LIMITS.concurrency),
    },
    (session: LiveSession, plan) => {
      if (session.repeat?.status === 'running')
        throw new UserError(msg('repeat.busy', 'Another call is being repeated. Cancel that first.'));
      const draft = session.draftOf(plan.row);
      if (!draft)
        throw new UserError(msg('repeat.not-a-request', 'Only a request that mcp-inspect sent can be repeated.'));
      session.repeat = new Repeat(session, plan, draft);
      session.changed('now');
    },
  ),

  cancelRepeat: operation({}, ({ repeat }: LiveSession) => repeat?.cancel()),
};
