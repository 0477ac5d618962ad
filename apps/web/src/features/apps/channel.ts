// JSON-RPC with one view: everything is recorded, every request is answered, and a flood is cut off.
import { APP_LIMITS, REPORT_METHOD } from '@mcp-inspect/apps';
import { errorText, msg, type Translatable } from '@mcp-inspect/i18n';
import type { BridgeMessage } from '@mcp-inspect/inspector/contract';
import { objectText, sliceAt } from '@mcp-inspect/json';
import {
  type Answer,
  errorAnswer,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  INVALID_REQUEST,
  type Message,
  SERVER_ERROR,
} from '@mcp-inspect/protocol';
import { envelopeOf, MAX_MESSAGE_LENGTH, paramsFault, readViewMessage } from './message-reader.ts';

/** A view may send this many messages at once, and then `perSecond`. After `untilStopped` more, it is stopped. */
export const FLOOD = { burst: 500, perSecond: 100, untilStopped: 5000 };
/** A long message counts as several. */
const LENGTH_OF_ONE = 20_000;

const TOO_FAST = msg('bridge.too-fast', 'The view sends more than {count} messages a second. Send fewer.', {
  count: FLOOD.perSecond,
});
const NO_SUCH_REQUEST = msg('bridge.unknown-id', 'The view answered a request that is not waiting. Check the `id`.');
const NO_ANSWER = msg('bridge.no-answer', 'The view did not answer in time.');
const CLOSED = msg('bridge.closed', 'The view was closed before it answered.');

export interface Port {
  post(message: unknown): void;
  record(messages: BridgeMessage[], dropped: number): void;
}

interface Handlers {
  /** Gets each well-formed request and notification. The answer to a notification is ignored. */
  onCall(message: Message): Answer | Promise<Answer> | undefined;
  onFault(fault: Translatable): void;
  onFlood(): void;
}

export class Channel {
  private readonly port: Port;
  private readonly handlers: Handlers;
  private readonly waiting = new Map<string, (answer: Answer) => void>();
  private lastId = 0;
  private unrecorded: BridgeMessage[] = [];
  private unrecordedLength = 0;
  private dropped = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private allowance = FLOOD.burst;
  private allowanceAt = performance.now();
  private excess = 0;
  private isClosed = false;

  constructor(port: Port, handlers: Handlers) {
    this.port = port;
    this.handlers = handlers;
  }

  receive(data: unknown): void {
    if (this.isClosed) return;
    if (!this.hasAllowance()) {
      this.refuse(envelopeOf(data));
      return;
    }
    const message = readViewMessage(data);
    const { kind, id, method = '', text } = message;
    this.allowance -= (message.fault?.code === 'bridge.too-large' ? MAX_MESSAGE_LENGTH : text.length) / LENGTH_OF_ONE;
    this.record('view', text);
    if (method === REPORT_METHOD && kind === 'notification') return;
    const fault = message.fault ?? paramsFault(method, message.params);
    if (fault) this.handlers.onFault(fault);
    if (kind === 'response' && id && (!fault || this.waiting.has(id))) {
      this.settle(id, message);
    } else if (fault) {
      // JSON-RPC never answers a notification, and answers what it cannot read with a null id.
      const code = message.fault ? INVALID_REQUEST : INVALID_PARAMS;
      if (kind === 'request') this.send({ id, ...errorAnswer(code, fault) });
      else if (kind === 'unreadable') this.send({ id: 'null', ...errorAnswer(code, fault) });
    } else if (kind === 'response') {
      this.handlers.onFault(NO_SUCH_REQUEST);
    } else {
      void this.answer(message);
    }
  }

  notify(method: string, params: string): void {
    this.send({ method: JSON.stringify(method), params });
  }

  /** Never rejects: silence and closing give an error answer. */
  request(method: string, params: string, timeoutMs: number): Promise<Answer> {
    if (this.isClosed) return Promise.resolve(errorAnswer(SERVER_ERROR, CLOSED));
    const id = String(++this.lastId);
    return new Promise((resolve) => {
      const finish = (answer: Answer) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(answer);
      };
      const timer = setTimeout(finish, timeoutMs, errorAnswer(SERVER_ERROR, NO_ANSWER));
      this.waiting.set(id, finish);
      this.send({ id, method: JSON.stringify(method), params });
    });
  }

  /** Records what is still queued. */
  flush(): void {
    clearTimeout(this.timer);
    if (this.unrecorded.length > 0 || this.dropped > 0) this.port.record(this.unrecorded, this.dropped);
    this.timer = undefined;
    this.unrecorded = [];
    this.unrecordedLength = 0;
    this.dropped = 0;
  }

  close(): void {
    this.isClosed = true;
    for (const finish of this.waiting.values()) finish(errorAnswer(SERVER_ERROR, CLOSED));
    this.flush();
  }

  private async answer(message: Message): Promise<void> {
    let answer: Answer | undefined;
    try {
      const given = this.handlers.onCall(message);
      answer = given instanceof Promise ? await given : given;
    } catch (error) {
      answer = errorAnswer(INTERNAL_ERROR, errorText(error));
    }
    if (message.kind === 'request' && answer) this.send({ id: message.id, ...answer });
  }

  private settle(id: string, { text, fault }: Message): void {
    const finish = this.waiting.get(id);
    const result = sliceAt(text, ['result']);
    if (!finish) this.handlers.onFault(NO_SUCH_REQUEST);
    else if (fault) finish(errorAnswer(INVALID_REQUEST, fault));
    else finish(result ? { result } : { error: sliceAt(text, ['error']) as string });
  }

  private hasAllowance(): boolean {
    const now = performance.now();
    this.allowance = Math.min(FLOOD.burst, this.allowance + ((now - this.allowanceAt) / 1000) * FLOOD.perSecond);
    this.allowanceAt = now;
    if (this.allowance === FLOOD.burst) this.excess = 0;
    if (this.allowance < 1) return false;
    this.allowance--;
    return true;
  }

  /** A message in a flood is only counted. A request still gets an error, so that the view does not wait for ever. */
  private refuse({ kind, id }: Message): void {
    this.dropped++;
    this.timer ??= setTimeout(() => this.flush(), 250);
    if (kind === 'request') {
      this.port.post(JSON.parse(objectText({ jsonrpc: '"2.0"', id, ...errorAnswer(SERVER_ERROR, TOO_FAST) })));
    }
    if (++this.excess === 1) this.handlers.onFault(TOO_FAST);
    if (this.excess === FLOOD.untilStopped) this.handlers.onFlood();
  }

  /** The exact text is recorded. The view gets its parsed value, since `postMessage` carries values. */
  private send(members: Record<string, string | undefined>): void {
    if (this.isClosed) return;
    const text = objectText({ jsonrpc: '"2.0"', ...members });
    this.record('host', text);
    this.port.post(JSON.parse(text));
  }

  private record(from: BridgeMessage['from'], text: string): void {
    this.unrecorded.push({ from, text });
    this.unrecordedLength += text.length;
    if (this.unrecorded.length >= APP_LIMITS.batch || this.unrecordedLength > APP_LIMITS.messageLength) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), 20);
  }
}
