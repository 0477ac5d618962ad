import { type CallOutcome, declaredLists, type Session, withTimeout } from '@mcp-inspect/client';
import { formatDuration, msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asNumber, asObject, asString, objectText, type PlainObject } from '@mcp-inspect/json';
import { DELIVERY_METHODS, type DeliveryMode, failureText, INTERNAL_ERROR } from '@mcp-inspect/protocol';
import { textFields } from '@mcp-inspect/trace';
import { followStream } from './event-stream.ts';
import { describeRefusal, describeTermination } from './refusals.ts';
import type { Hook } from './webhook-receiver.ts';
import { newSecret } from './webhook-signature.ts';

const FLOOR_MS = 1000;
const DEFAULT_POLL_MS = 5000;
const LONGEST_WAIT_MS = 3_600_000;
const LONGEST_RETRY_MS = 30_000;
/** A backlog is drained without waiting, but not for ever. */
const MAX_POLLS_AT_ONCE = 100;
/** Short, so that a server soon forgets the subscription if mcp-inspect is killed. */
const TTL_MS = 600_000;
const RENEW_AT = 0.7;
const UNSUBSCRIBE_WAIT_MS = 2000;

export interface SubscriptionRequest {
  name: string;
  mode: DeliveryMode;
  /** Exact JSON. */
  arguments: string;
  cursor?: string;
  /** The callback of a webhook. */
  url?: string;
}

/** One subscription that is kept up until it is stopped or refused, over any number of restarts of the server. */
export class Subscription {
  readonly id: number;
  readonly hook: Hook;
  private readonly ending = new AbortController();
  private cursor: string | null;
  private failures = 0;
  private pollsAtOnce = 0;
  private wake = () => {};

  constructor(
    private readonly client: Session,
    readonly request: SubscriptionRequest,
  ) {
    const { cursor = null, ...fields } = request;
    const text = msg('events.subscribing', 'Subscribing to {name} by {mode}', {
      name: request.name,
      mode: request.mode,
    });
    this.cursor = cursor;
    this.id = client.recorder.record({ type: 'subscription-start', ...fields, ...textFields(text) });
    this.hook = { subscription: this.id, secret: newSecret(), onBody: (body) => this.takeDelivery(body) };
  }

  get hasEnded(): boolean {
    return this.ending.signal.aborted;
  }

  async run(): Promise<void> {
    const { client } = this;
    // The pause lets a new connection ask for its lists first.
    const stopObserving = client.conversation.observe(({ type }) => {
      if (type === 'ready' || type === 'close') setImmediate(() => this.wake());
    });
    const steps = { poll: () => this.poll(), push: () => this.stream(), webhook: () => this.renew() };
    while (!this.hasEnded) {
      if (!client.isReady) {
        this.record(
          'waiting',
          msg('events.disconnected', 'The server is not connected. The subscription goes on when it is back.'),
        );
        while (!client.isReady && !this.hasEnded) await this.pause(LONGEST_WAIT_MS);
        this.failures = 0;
      } else if (declaredLists(client).includes('events')) {
        const connection = client.conversation.connection.count;
        const waitMs = await steps[this.request.mode]();
        if (client.isReady && connection === client.conversation.connection.count) await this.pause(waitMs);
      } else this.end('failed', msg('events.undeclared', 'The server no longer declares the Events extension.'));
    }
    stopObserving();
  }

  async stop(): Promise<void> {
    if (this.hasEnded) return;
    const { client, request } = this;
    const canTell = client.isReady && declaredLists(client).includes('events');
    const untold = msg(
      'events.not-unsubscribed',
      'Stopped. The server is not connected, so it may keep the webhook until that expires.',
    );
    this.end('stopped', request.url && !canTell ? untold : msg('events.stopped', 'Stopped.'));
    if (!request.url || !canTell) return;
    const params = this.params({ delivery: JSON.stringify({ url: request.url }) });
    const outcome = await withTimeout(client.call('events/unsubscribe', params).done, UNSUBSCRIBE_WAIT_MS);
    if (outcome?.verdict?.status !== 'ok')
      this.record(
        'stopped',
        msg(
          'events.unsubscribe-failed',
          'Stopped. The server did not confirm events/unsubscribe, so it may keep the webhook until that expires.',
        ),
      );
  }

  private record(step: 'waiting' | 'stopped' | 'failed', text: Translatable): void {
    this.client.recorder.record({ type: 'subscription-state', subscription: this.id, step, ...textFields(text) });
  }

  private end(step: 'stopped' | 'failed', text: Translatable): void {
    if (this.hasEnded) return;
    this.record(step, text);
    this.hook.hasEnded = true;
    this.ending.abort();
    this.wake();
  }

  /** Ends early if the connection changes or the subscription ends. */
  private async pause(ms: number): Promise<void> {
    if (this.hasEnded || ms === 0) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, Math.min(ms, LONGEST_WAIT_MS));
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private params(more: Record<string, string> = { cursor: JSON.stringify(this.cursor) }): string {
    return objectText({ name: JSON.stringify(this.request.name), arguments: this.request.arguments, ...more });
  }

  private async send(params: string): Promise<CallOutcome> {
    const call = this.client.call(DELIVERY_METHODS[this.request.mode], params, { subscription: this.id });
    const cancel = () => void call.cancel();
    this.ending.signal.addEventListener('abort', cancel);
    return call.done.finally(() => this.ending.signal.removeEventListener('abort', cancel));
  }

  /** Ends the subscription, unless the trouble may pass. Returns the wait before the next try. */
  private handleTrouble({ failure, reply, verdict }: CallOutcome): number {
    if (this.hasEnded || !this.client.isReady) return 0;
    const error = asObject(reply?.error);
    const problem = failure
      ? failureText(failure)
      : reply.error !== undefined
        ? describeRefusal(error, this.request.url)
        : (verdict.fault?.message ?? msg('events.stream-closed', 'The server closed the stream.'));
    const mayPass = failure
      ? !['cancelled', 'refused', 'auth', 'limit'].includes(failure.kind)
      : error.code === INTERNAL_ERROR || verdict.status === 'ok';
    if (!mayPass) {
      this.end(failure?.kind === 'cancelled' ? 'stopped' : 'failed', problem);
      return 0;
    }
    const waitMs = Math.min(FLOOR_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    const next = msg('events.retrying', 'Trying again in {duration}.', { duration: formatDuration(waitMs) });
    this.record('waiting', sentences(problem, next));
    return waitMs;
  }

  private keepCursor({ cursor }: PlainObject): void {
    this.cursor = asString(cursor) ?? null;
  }

  private async poll(): Promise<number> {
    const before = this.cursor;
    const outcome = await this.send(this.params());
    if (outcome.verdict?.status !== 'ok') return this.handleTrouble(outcome);
    const result = asObject(outcome.reply?.result);
    this.failures = 0;
    this.keepCursor(result);
    const hasMoved = this.cursor !== before || (this.cursor === null && asArray(result.events).length > 0);
    if (result.hasMore === true && hasMoved && ++this.pollsAtOnce < MAX_POLLS_AT_ONCE) return 0;
    this.pollsAtOnce = 0;
    return result.hasMore === true ? FLOOR_MS : Math.max(asNumber(result.nextPollMs) ?? DEFAULT_POLL_MS, FLOOR_MS);
  }

  private async stream(): Promise<number> {
    const onStep = (step: string, params: PlainObject) => {
      if (step === 'error' || step === 'terminated') return;
      if (step !== 'active') this.failures = 0;
      this.keepCursor(params);
    };
    const options = { subscription: this.id, signal: this.ending.signal, onStep };
    const outcome = await followStream(this.client, this.params(), options);
    if (outcome.termination) this.end('failed', describeTermination(outcome.termination));
    return this.handleTrouble(outcome);
  }

  /** Subscribing again is how a webhook is renewed. */
  private async renew(): Promise<number> {
    const { hook } = this;
    const delivery = JSON.stringify({ mode: 'webhook', url: this.request.url, secret: hook.secret });
    hook.serverId = undefined;
    const outcome = await this.send(
      this.params({ delivery, cursor: JSON.stringify(this.cursor), ttlMs: String(TTL_MS) }),
    );
    if (outcome.verdict?.status !== 'ok') return this.handleTrouble(outcome);
    const result = asObject(outcome.reply?.result);
    this.failures = 0;
    this.keepCursor(result);
    hook.serverId = asString(result.id);
    const leftMs = Date.parse(asString(result.refreshBefore) ?? '') - Date.now();
    return Math.max((Number.isNaN(leftMs) ? TTL_MS : leftMs) * RENEW_AT, FLOOR_MS);
  }

  private takeDelivery(body: PlainObject): void {
    if (body.type === 'terminated') this.end('failed', describeTermination(asObject(body.error)));
    else if (body.type === undefined || body.type === 'gap') this.keepCursor(body);
  }
}
