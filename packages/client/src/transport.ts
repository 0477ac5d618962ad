import { isUtf8 } from 'node:buffer';
import { msg } from '@mcp-inspect/i18n';
import type { HeaderList, Message } from '@mcp-inspect/protocol';
import { createFailure, type Failure } from '@mcp-inspect/protocol';
import type { Content, TransportName } from '@mcp-inspect/trace';

export const MAX_FRAME_BYTES = 128_000_000;
/** How many bytes are recorded from the start of a line or body that exceeds the size limit. */
export const OVERSIZE_PREVIEW_BYTES = 4096;

export const frameTooLarge = (): Failure =>
  createFailure(
    'limit',
    msg(
      'connection.message-too-large',
      'The server sent more than {megabytes} MB in one message, which is the limit of mcp-inspect.',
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

export const OLDER_TRANSPORT = createFailure(
  'http',
  msg('http.older-transport', 'The server answered a POST with the event stream of the older HTTP+SSE transport.'),
  { status: 200 },
);

export interface OutgoingFrame {
  seq: number;
  text: string;
  messages: Message[];
  /** The user typed this frame, so it is sent even if a conforming client would refuse to send it. */
  isRaw?: boolean;
  /** Over Streamable HTTP: the `Origin` header to send, as a web page would. */
  origin?: string;
  /** Over HTTP, if the frame holds requests: aborts once they have all ended. */
  callerSignal?: AbortSignal;
}

export interface IncomingFrame {
  content: Content;
  /** Its parsed text, if the transport has already parsed it. */
  value?: unknown;
  /** The `seq` of the HTTP request whose response carried this frame. */
  http?: number;
  sseId?: string;
  unfinished?: true;
}

/** The callbacks from a transport to its connection. */
export interface TransportSink {
  frame(frame: IncomingFrame): void;
  /** The response to this outgoing frame has ended. Its unanswered requests, if any, fail. */
  responseEnded(seq: number, failure: Failure): void;
  /** The transport ended by itself. */
  lost(failure: Failure): void;
}

/** A `TransportSink` that can also read and pause the connection's timeouts. */
export interface ConnectionSink extends TransportSink {
  timeoutMs(): number;
  pauseTimeoutsDuring<Value>(waiting: Promise<Value>): Promise<Value>;
}

/** Sends and receives text. It records every event except frames, which the connection records. */
export interface Transport {
  readonly name: TransportName;
  start(): Promise<Failure | undefined>;
  /** Resolves when the frame is delivered or has failed; never rejects. */
  send(frame: OutgoingFrame): Promise<void> | undefined;
  /** The headers of the POST that would carry a message. */
  headersFor?(message: Message): HeaderList;
  /** Asks, as a browser does, whether a page of this origin may send a message like this one. Never rejects. */
  preflight?(origin: string, message: Message): Promise<void>;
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
