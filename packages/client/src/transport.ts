import { isUtf8 } from 'node:buffer';
import { msg } from '@mcp-inspect/i18n/translatable';
import { createFailure, type Failure } from '@mcp-inspect/protocol/failure';
import type { HeaderList } from '@mcp-inspect/protocol/headers';
import type { Message } from '@mcp-inspect/protocol/message';
import type { Content, TransportName } from '@mcp-inspect/trace/events';

export const MAX_FRAME_BYTES = 128_000_000;

export const frameTooLarge = (): Failure =>
  createFailure(
    'limit',
    msg(
      'connection.message-too-large',
      'The server sent more than {megabytes} MB in one message, which is our limit.',
      { megabytes: MAX_FRAME_BYTES / 1e6 },
    ),
  );

export const SESSION_EXPIRED = createFailure(
  'network',
  msg(
    'http.session-expired',
    'The server answered 404: it no longer knows this session. Unfinished requests are not sent again.',
  ),
  { code: 'SESSION_EXPIRED' },
);

export interface OutgoingFrame {
  seq: number;
  text: string;
  messages: Message[];
  /** Typed by hand, and so sent even if no host would send it. */
  isRaw?: boolean;
  /** Over HTTP, if the frame holds requests: aborts once they have all ended. */
  wanted?: AbortSignal;
}

export interface IncomingFrame {
  content: Content;
  /** Its parsed text, where the transport has already paid for that. */
  value?: unknown;
  /** The HTTP request that it answers. */
  http?: number;
  sseId?: string;
}

/** What a transport tells its connection. */
export interface TransportSink {
  frame(frame: IncomingFrame): void;
  /** No more will come in answer to this outgoing frame. Harmless if it was answered. */
  exhausted(seq: number, failure: Failure): void;
  /** The transport ended by itself. */
  lost(failure: Failure): void;
}

/** A connection also has clocks. */
export interface ConnectionSink extends TransportSink {
  timeoutMs(): number;
  pausedDuring<Value>(waiting: Promise<Value>): Promise<Value>;
}

/** Text in, text out. A transport records all that it sees except frames. */
export interface Transport {
  readonly name: TransportName;
  start(): Promise<Failure | undefined>;
  /** Resolves when the frame is delivered or has failed; never rejects. */
  send(frame: OutgoingFrame): Promise<void> | undefined;
  /** The headers of the POST that would carry a message. */
  headersFor?(message: Message): HeaderList;
  /** Called once the revision is agreed. */
  ready?(): void;
  /** Closes the stream that belongs to one request. */
  abort?(seq: number): void;
  close(): Promise<void>;
}

export function toContent(bytes: Buffer): Content {
  const text = bytes.toString();
  return isUtf8(bytes) ? { text } : { text, base64: bytes.toString('base64') };
}
