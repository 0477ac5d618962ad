import { asObject, asString } from '@mcp-inspect/json/plain';
import { type Failure, type HeaderList, headerValue } from '@mcp-inspect/trace/events';
import type { Message } from '@mcp-inspect/trace/message';
import { isModern, META } from '@mcp-inspect/trace/protocol';
import type { UrlTarget } from '@mcp-inspect/trace/target';
import type { TransportContext } from '../open-transport.ts';
import { type ConnectionSink, type OutgoingFrame, SESSION_EXPIRED, type Transport } from '../transport.ts';
import { defer, within } from '../waiting.ts';
import type { HttpResponse } from './http-client.ts';
import { HttpFailure, toFailure } from './http-failure.ts';
import { encodeHeaderValue, mirroredHeaders, refuseInvalidTool } from './mirrored-headers.ts';
import { describeMissingReply, isEventStream, type StreamCursor } from './response-reader.ts';
import { keepResuming, type Visit } from './resumption.ts';
import { ServerLink } from './server-link.ts';

const GOODBYE_MS = 1000;

/** Streamable HTTP in both its shapes: with a session and a GET stream, and stateless since 2026-07-28. */
export class StreamableTransport implements Transport {
  readonly name = 'http';
  private readonly link: ServerLink;
  private readonly streams = new Map<number, AbortController>();
  private readonly closing = new AbortController();
  private sessionId?: string;
  /** The GET stream was given up, and is worth another try once the server answers a POST. */
  private isDeaf = false;

  constructor(
    target: UrlTarget,
    private readonly context: TransportContext,
    private readonly sink: ConnectionSink,
  ) {
    this.link = new ServerLink(target, context, sink, sink.pausedDuring);
  }

  private get revision(): string | undefined {
    return this.context.conversation.connection.revision;
  }

  async start(): Promise<undefined> {}

  headersFor(message: Message): HeaderList {
    return this.link.headers(this.ownHeaders(message));
  }

  send(frame: OutgoingFrame): Promise<void> {
    const { catalog } = this.context.conversation;
    const isChecked = isModern(this.revision) && !frame.isRaw;
    const refusal = isChecked ? refuseInvalidTool(frame.messages[0] as Message, catalog) : undefined;
    const delivery = defer<void>();
    void (refusal ? Promise.resolve(refusal) : this.post(frame, delivery.resolve))
      .then((failure) => this.sink.exhausted(frame.seq, failure))
      .finally(delivery.resolve);
    return delivery.promise;
  }

  ready(): void {
    if (!isModern(this.revision)) void this.listen();
  }

  abort(seq: number): void {
    this.streams.get(seq)?.abort();
  }

  async close(): Promise<void> {
    this.closing.abort();
    if (this.sessionId !== undefined) {
      const goodbye = this.link.send({ method: 'DELETE', headers: this.withSession([], this.revision) });
      await within(
        goodbye.catch(() => {}),
        GOODBYE_MS,
      );
    }
    this.link.http.close();
  }

  private ownHeaders(message: Message): HeaderList {
    const stated = asString(asObject(message.params._meta)[META.protocolVersion]);
    const accepted: HeaderList = [
      ['Content-Type', 'application/json'],
      ['Accept', 'application/json, text/event-stream'],
    ];
    const { catalog } = this.context.conversation;
    const mirrored = stated || isModern(this.revision) ? mirroredHeaders(message, catalog) : [];
    return this.withSession(
      [...accepted, ...mirrored],
      message.method === 'initialize' ? undefined : (stated ?? this.revision),
    );
  }

  private withSession(own: HeaderList, revision: string | undefined): HeaderList {
    const headers = [...own];
    if (revision !== undefined) headers.push(['MCP-Protocol-Version', encodeHeaderValue(revision)]);
    if (this.sessionId !== undefined) headers.push(['Mcp-Session-Id', this.sessionId]);
    return headers;
  }

  /** Resolves with why no more will come in answer to the frame. */
  private async post({ seq, text, messages, wanted }: OutgoingFrame, onDelivered: () => void): Promise<Failure> {
    const message = messages[0] as Message;
    const stream = new AbortController();
    const cursor: StreamCursor = {};
    let failure: Failure;
    this.streams.set(seq, stream);
    try {
      const headers = this.ownHeaders(message);
      const response = await this.link.send({
        method: 'POST',
        headers,
        body: text,
        frame: seq,
        signal: stream.signal,
        wanted,
      });
      if (headerValue(headers, 'mcp-session-id')) await this.endIfExpired(response);
      if (response.status < 300) this.takeAcceptance(message, response);
      onDelivered();
      await this.link.reader.read(response, { cursor });
      failure = describeMissingReply(response);
    } catch (error) {
      failure = toFailure(error, this.link.url);
    }
    this.streams.delete(seq);
    const mayResume = cursor.lastId && wanted && !isModern(this.revision) && ['http', 'network'].includes(failure.kind);
    const gaveUp = mayResume && (await keepResuming(cursor, wanted, () => this.visit(cursor, wanted, seq)));
    return gaveUp
      ? { ...gaveUp, message: `The reply's stream ended, and could not be resumed. ${gaveUp.message}` }
      : failure;
  }

  private takeAcceptance({ method }: Message, { headers }: HttpResponse): void {
    if (method === 'initialize') this.sessionId = headerValue(headers, 'mcp-session-id') ?? this.sessionId;
    if (this.isDeaf) void this.listen();
  }

  private async endIfExpired(response: HttpResponse): Promise<void> {
    if (response.status !== 404) return;
    await this.link.reader.keep(response);
    this.sessionId = undefined;
    this.sink.lost(SESSION_EXPIRED);
    throw new HttpFailure(SESSION_EXPIRED);
  }

  /** One GET of a stream: that of a request's `frame`, or else the one on which a server may speak unasked. */
  private async visit(cursor: StreamCursor, signal: AbortSignal, frame?: number, isFirst = false): Promise<Visit> {
    const own: HeaderList = [['Accept', 'text/event-stream']];
    if (cursor.lastId) own.push(['Last-Event-ID', cursor.lastId]);
    // Whatever ends the wait, what has arrived by then is still read.
    const stream = new AbortController();
    const stop = () => setImmediate(() => stream.abort());
    signal.addEventListener('abort', stop);
    let outcome: Visit['outcome'] = 'unreachable';
    try {
      const headers = this.withSession(own, this.revision);
      const response = await this.link.send({
        method: 'GET',
        headers,
        frame,
        signal: stream.signal,
        wanted: frame ? signal : undefined,
      });
      // A server with no route for GET answers the first with 404 too.
      if (this.sessionId !== undefined && !isFirst && !frame) await this.endIfExpired(response);
      const isPassing = response.status >= 500 || [401, 409].includes(response.status);
      outcome = response.status === 200 && isEventStream(response) ? 'opened' : isPassing ? 'unreachable' : 'refused';
      await (outcome === 'opened' ? this.link.reader.read(response, { cursor }) : this.link.reader.keep(response));
      return { outcome, failure: describeMissingReply(response) };
    } catch (error) {
      const failure = toFailure(error, this.link.url);
      return { outcome: ['network', 'auth'].includes(failure.kind) ? outcome : 'refused', failure };
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  /** A server may refuse this stream with 405, and the session goes on without. */
  private async listen(): Promise<void> {
    this.isDeaf = false;
    const { signal } = this.closing;
    const cursor: StreamCursor = {};
    const first = await this.visit(cursor, signal, undefined, true);
    if (first.outcome !== 'opened') {
      this.isDeaf = first.failure.kind === 'auth' && this.link.authorizer?.token() === undefined;
      return;
    }
    const failure = await keepResuming(cursor, signal, () => this.visit(cursor, signal));
    if (!failure) return;
    this.isDeaf = true;
    this.context.recorder.record({
      type: 'note',
      text: `Stopped listening for the server's notifications. ${failure.message}`,
    });
  }
}
