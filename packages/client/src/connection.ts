import { formatDuration, msg } from '@mcp-inspect/i18n';
import { objectText } from '@mcp-inspect/json';
import type { Failure } from '@mcp-inspect/protocol';
import { createFailure, idKey, isModern, isRunMethod, type Message, readFrame } from '@mcp-inspect/protocol';
import type { FrameFields } from '@mcp-inspect/trace';
import { type Hold, Holds, type Released } from './gate.ts';
import type { MakeTransport, TransportContext } from './open-transport.ts';
import { type PendingRequest, PendingRequests } from './pending-requests.ts';
import { timeoutOf } from './timeouts.ts';
import type { IncomingFrame, OutgoingFrame, Transport } from './transport.ts';
import { defer } from './waiting.ts';

export const DISCONNECTED = createFailure('cancelled', msg('connection.disconnected', 'Disconnected.'));

export const LISTEN_ENDED = createFailure('cancelled', msg('subscription.ended', 'The server ended the subscription.'));

export interface SendOptions extends Pick<FrameFields, 'probe' | 'subscription' | 'template' | 'view'> {
  /** A fixed timeout, which neither the user nor a debugger changes. */
  timeoutMs?: number;
  /** Replaces the default timeout, but not the user's own. */
  defaultTimeoutMs?: number;
  /** Its timeout runs on while another request's question waits, since that one may never be answered. */
  isIndependent?: boolean;
  isRaw?: boolean;
  /** For a request: a frame that the user wrote, to send in place of one made from the method and params. */
  exactText?: string;
  origin?: string;
}

export interface Sent {
  seq: number;
  /** One for each request in the frame. */
  requests: PendingRequest[];
  delivered?: Promise<void>;
}

export const frameText = (members: Record<string, string | undefined>): string =>
  objectText({ jsonrpc: '"2.0"', ...members });

function abortWhenAllDone(requests: PendingRequest[]): AbortSignal {
  const ending = new AbortController();
  void Promise.all(requests.map(({ done }) => done)).then(() => ending.abort());
  return ending.signal;
}

/** JSON-RPC over one transport, from its start to its end. It handles frames and replies, not MCP's methods. */
export class Connection {
  readonly transport: Transport;
  readonly pending = new PendingRequests((request) => this.timeOut(request));
  readonly holds = new Holds();
  private readonly ending = defer<Failure>();
  private readonly lifetime = new AbortController();
  private closing?: Promise<void>;
  /** Resolves with the reason as soon as the connection can no longer be used. */
  readonly ended = this.ending.promise;
  readonly signal = this.lifetime.signal;

  constructor(
    private readonly context: TransportContext,
    makeTransport: MakeTransport,
    private readonly onMessage: (message: Message, seq: number, http?: number) => void,
  ) {
    this.transport = makeTransport({
      frame: (frame) => this.receive(frame),
      // Wait for held frames first: the reply may have arrived already and be held at a breakpoint.
      responseEnded: (seq, failure) =>
        this.holds.after(() => {
          for (const request of this.pending.where((each) => each.seq === seq)) this.abandon(request, failure);
        }),
      lost: (failure) => void this.close(failure),
      timeoutMs: () => this.timeoutMs,
      pauseTimeoutsDuring: (waiting) => this.pending.pauseTimeoutsDuring(waiting),
    });
  }

  get timeoutMs(): number {
    return timeoutOf(this.context, this.configuredTimeout());
  }

  /** The timeout in the host's config file, if it has one for this request. */
  private configuredTimeout(method?: string): number | undefined {
    const { target, conversation } = this.context;
    if (conversation.connection.phase !== 'ready') return target.startTimeoutMs;
    return method === 'tools/call' ? target.toolTimeoutMs : undefined;
  }

  /** Sends any text as one frame. */
  send(text: string, options: SendOptions = {}): Sent {
    const { timeoutMs, defaultTimeoutMs, isIndependent, isRaw, origin, ...frameFields } = options;
    const messages = readFrame(text);
    const isClosed = this.signal.aborted;
    const frame: FrameFields = { type: 'frame', from: 'client', text, ...frameFields };
    const hold = this.context.gate?.hold(frame, messages, this.signal);
    const seq = isClosed ? 0 : (hold?.seq ?? this.context.recorder.record(frame, messages));
    const requests = messages
      .filter(({ kind }) => kind === 'request')
      .map((each) => {
        const defaultMs = defaultTimeoutMs ?? this.configuredTimeout(each.method);
        // A stream of events stays open, also when it was written by hand.
        const fixedMs = timeoutMs ?? (each.method === 'events/stream' ? Number.POSITIVE_INFINITY : undefined);
        return this.pending.add(seq, each, () => fixedMs ?? timeoutOf(this.context, defaultMs), isIndependent);
      });
    if (isClosed) this.failPending();
    const callerSignal =
      this.transport.name !== 'stdio' && requests.length > 0 ? abortWhenAllDone(requests) : undefined;
    if (hold) return { seq, requests, delivered: this.deliverWhenReleased(hold, { isRaw, origin, callerSignal }) };
    const delivered = isClosed ? undefined : this.transport.send({ seq, text, messages, isRaw, origin, callerSignal });
    return { seq, requests, delivered };
  }

  notify(method: string, params?: string): Sent {
    return this.send(frameText({ method: JSON.stringify(method), params }));
  }

  /** Stops waiting for a request without notifying the server. Returns false if the request had already ended. */
  abandon(request: PendingRequest, failure: Failure): boolean {
    const wasPending = this.pending.settle(request, { failure });
    if (wasPending) this.recordAbandon(request.seq, failure);
    return wasPending;
  }

  recordAbandon(request: number, failure: Failure): void {
    this.context.recorder.record({ type: 'abandon', request, failure });
  }

  /** Stops waiting for a request, and tells the server as the protocol version and transport require. */
  cancel(request: PendingRequest, failure: Failure): void {
    const { phase, revision } = this.context.conversation.connection;
    if (!this.abandon(request, failure) || phase !== 'ready') return;
    if (isModern(revision) && this.transport.abort) this.transport.abort(request.seq);
    else
      this.notify(
        'notifications/cancelled',
        objectText({ requestId: request.message.id, reason: JSON.stringify(failure.message) }),
      );
  }

  /**
   * The calls that may have caused a server's request. The exact call is known only if the request came in that call's
   * HTTP response.
   */
  possibleCauses(http: number | undefined): PendingRequest[] {
    const { rowOf } = this.context.conversation.rows;
    const calls = this.pending.where(({ message }) => isRunMethod(message.method) || message.method === 'tasks/result');
    const sameExchange = calls.filter(({ seq }) => http !== undefined && rowOf(seq) === rowOf(http));
    return sameExchange.length > 0 ? sameExchange : calls;
  }

  /** Since 2026-07-28 a server ends `subscriptions/listen` with a cancellation. It may cancel nothing else. */
  handleCancellation({ params }: Message): void {
    const isCancelledSubscription = ({ message }: PendingRequest) =>
      message.method === 'subscriptions/listen' && message.id === idKey(params.requestId);
    for (const request of this.pending.where(isCancelledSubscription)) {
      this.abandon(request, LISTEN_ENDED);
      this.transport.abort?.(request.seq);
    }
  }

  /** Resolves when the transport is closed and any server process has ended. */
  close(failure = DISCONNECTED): Promise<void> {
    if (!this.signal.aborted) {
      this.lifetime.abort(failure);
      this.ending.resolve(failure);
      this.failPending();
      this.closing = this.transport.close();
    }
    return this.closing ?? Promise.resolve();
  }

  private failPending(): void {
    for (const request of this.pending.where(() => true)) this.pending.settle(request, { failure: this.signal.reason });
  }

  private timeOut(request: PendingRequest): void {
    const params = { method: String(request.message.method), duration: formatDuration(request.timeoutMs) };
    this.cancel(
      request,
      createFailure('timeout', msg('call.timeout', 'No reply to {method} within {duration}.', params)),
    );
  }

  /** Pauses all timeouts until a held frame is released, then delivers the result to the server or to this client. */
  private async deliverWhenReleased(
    hold: Hold,
    options?: Pick<OutgoingFrame, 'isRaw' | 'origin' | 'callerSignal'>,
  ): Promise<void> {
    let delivered: Promise<void> | undefined;
    const deliver = (released?: Released) => {
      if (!released || this.signal.aborted) return;
      const { frame, seq } = released;
      const messages = readFrame(frame.text);
      if (frame.from === 'server') this.dispatch(messages, seq, frame.http);
      else delivered = this.transport.send({ seq, text: frame.text, messages, ...options });
    };
    await this.holds.add(this.pending.pauseTimeoutsDuring(hold.released).then(deliver));
    await delivered;
  }

  private receive({ content, value, http, sseId, unfinished }: IncomingFrame): void {
    const { text, base64, eol } = content;
    const messages = readFrame(text, value);
    const frame: FrameFields = { type: 'frame', from: 'server', text, base64, eol, http, sseId, unfinished };
    const hold = this.context.gate?.hold(frame, messages, this.signal);
    if (hold) void this.deliverWhenReleased(hold);
    else this.dispatch(messages, this.context.recorder.recordReceived(frame, messages), http);
  }

  private dispatch(messages: Message[], seq: number, http?: number): void {
    for (const message of messages) {
      if (message.kind === 'response') {
        const { rowOf } = this.context.conversation.rows;
        this.pending.handleReply(message, seq, (frame) => http !== undefined && rowOf(http) === rowOf(frame));
      } else if (message.method === 'notifications/progress') {
        this.pending.handleProgress(message);
      } else if (!this.signal.aborted) {
        this.onMessage(message, seq, http);
      }
    }
  }
}
