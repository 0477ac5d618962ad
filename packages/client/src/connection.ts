import { objectText } from '@mcp-inspect/json/compose';
import type { Failure, FrameFields } from '@mcp-inspect/trace/events';
import { type Message, readFrame } from '@mcp-inspect/trace/message';
import { isModern } from '@mcp-inspect/trace/protocol';
import { formatDuration } from '@mcp-inspect/trace/units';
import type { MakeTransport, TransportContext } from './open-transport.ts';
import { type PendingRequest, PendingRequests } from './pending-requests.ts';
import type { IncomingFrame, Transport } from './transport.ts';
import { defer } from './waiting.ts';

export const DEFAULT_TIMEOUT_MS = 60_000;
export const DISCONNECTED: Failure = { kind: 'cancelled', message: 'Disconnected.' };

export interface SendOptions extends Pick<FrameFields, 'probe' | 'template'> {
  timeoutMs?: number;
  isRaw?: boolean;
}

export interface Sent {
  seq: number;
  /** One for each request in the frame. */
  requests: PendingRequest[];
  delivered?: Promise<void>;
}

export const frameText = (members: Record<string, string | undefined>): string =>
  objectText({ jsonrpc: '"2.0"', ...members });

function untilEnded(requests: PendingRequest[]): AbortSignal {
  const ending = new AbortController();
  void Promise.all(requests.map(({ done }) => done)).then(() => ending.abort());
  return ending.signal;
}

/** JSON-RPC over one transport, from its start to its end. It knows frames and replies, and nothing of MCP's methods. */
export class Connection {
  readonly transport: Transport;
  readonly pending = new PendingRequests((request) => this.timeOut(request));
  private readonly ending = defer<Failure>();
  private readonly lifetime = new AbortController();
  private closing?: Promise<void>;
  /** Resolves with why it ended, as soon as it can no longer be used. */
  readonly ended = this.ending.promise;
  readonly signal = this.lifetime.signal;

  constructor(
    private readonly context: TransportContext,
    makeTransport: MakeTransport,
    private readonly onMessage: (message: Message, seq: number) => void,
  ) {
    this.transport = makeTransport({
      frame: (frame) => this.receive(frame),
      exhausted: (seq, failure) => {
        for (const request of this.pending.where((each) => each.seq === seq)) this.abandon(request, failure);
      },
      lost: (failure) => void this.close(failure),
      timeoutMs: () => this.timeoutMs,
      pausedDuring: (waiting) => this.pending.pausedDuring(waiting),
    });
  }

  get timeoutMs(): number {
    return this.context.target.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  /** Sends any text as one frame. */
  send(text: string, { timeoutMs = this.timeoutMs, isRaw, ...marks }: SendOptions = {}): Sent {
    const messages = readFrame(text);
    const isOver = this.signal.aborted;
    const seq = isOver ? 0 : this.context.recorder.record({ type: 'frame', from: 'client', text, ...marks }, messages);
    const requests = messages
      .filter(({ kind }) => kind === 'request')
      .map((each) => this.pending.add(seq, each, timeoutMs));
    if (isOver) this.failPending();
    const wanted = this.transport.name !== 'stdio' && requests.length > 0 ? untilEnded(requests) : undefined;
    return {
      seq,
      requests,
      delivered: isOver ? undefined : this.transport.send({ seq, text, messages, isRaw, wanted }),
    };
  }

  notify(method: string, params?: string): Sent {
    return this.send(frameText({ method: JSON.stringify(method), params }));
  }

  /** Stops waiting for a request, and tells the server nothing. False if it had already ended. */
  abandon(request: PendingRequest, failure: Failure): boolean {
    const wasPending = this.pending.settle(request, { failure });
    if (wasPending) this.context.recorder.record({ type: 'abandon', request: request.seq, failure });
    return wasPending;
  }

  /** Stops waiting for a request, and tells the server in the way of its era and transport. */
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

  /** Resolves when the transport is gone, and with it any process. */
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
    const message = `No reply to ${request.message.method} within ${formatDuration(request.timeoutMs)}.`;
    this.cancel(request, { kind: 'timeout', message });
  }

  private receive({ content, value, http, sseId }: IncomingFrame): void {
    const { recorder, conversation } = this.context;
    const messages = readFrame(content.text, value);
    const seq = recorder.record({ type: 'frame', from: 'server', ...content, http, sseId }, messages);
    for (const message of messages) {
      if (message.kind === 'response') {
        const { rowOf } = conversation.rows;
        this.pending.takeReply(message, seq, (frame) => http !== undefined && rowOf(http) === rowOf(frame));
      } else if (message.method === 'notifications/progress') {
        this.pending.takeProgress(message);
      } else if (!this.signal.aborted) {
        this.onMessage(message, seq);
      }
    }
  }
}
