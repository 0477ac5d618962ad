import { asObject, asString } from '@mcp-inspect/json/plain';
import type { Conversation } from '@mcp-inspect/trace/conversation';
import { type HeaderList, headerValue } from '@mcp-inspect/trace/events';
import type { Message } from '@mcp-inspect/trace/message';
import { isModern, META } from '@mcp-inspect/trace/protocol';
import type { Recorder } from '@mcp-inspect/trace/recorder';
import type { UrlTarget } from '@mcp-inspect/trace/target';
import type { OutgoingFrame, Transport, TransportSink } from '../transport.ts';
import { defer, within } from '../waiting.ts';
import { HttpClient, overriding, toFailure } from './http-client.ts';
import { encodeHeaderValue, mirroredHeaders } from './mirrored-headers.ts';
import { describeMissingReply, ResponseReader } from './response-reader.ts';

const GOODBYE_MS = 1000;

/** Streamable HTTP in both its shapes: with a session and a GET stream, and stateless since 2026-07-28. */
export class StreamableTransport implements Transport {
  readonly name = 'http';
  private readonly url: URL;
  private readonly http: HttpClient;
  private readonly reader: ResponseReader;
  private readonly streams = new Map<number, AbortController>();
  private sessionId?: string;

  constructor(
    private readonly target: UrlTarget,
    recorder: Recorder,
    private readonly sink: TransportSink,
    private readonly conversation: Conversation,
  ) {
    this.url = new URL(target.url);
    this.http = new HttpClient(recorder);
    this.reader = new ResponseReader(recorder, sink);
  }

  async start(): Promise<undefined> {}

  headersFor(message: Message): HeaderList {
    const stated = asString(asObject(message.params._meta)[META.protocolVersion]);
    const revision = message.method === 'initialize' ? undefined : (stated ?? this.conversation.connection.revision);
    const mirrored = stated || isModern(revision) ? mirroredHeaders(message, this.conversation.catalog) : [];
    const accepted: HeaderList = [
      ['Content-Type', 'application/json'],
      ['Accept', 'application/json, text/event-stream'],
    ];
    return this.withSession([...accepted, ...mirrored], revision);
  }

  send(frame: OutgoingFrame): Promise<void> {
    const delivery = defer<void>();
    void this.post(frame, delivery.resolve).finally(delivery.resolve);
    return delivery.promise;
  }

  ready(): void {
    if (!isModern(this.conversation.connection.revision)) void this.listen();
  }

  abort(seq: number): void {
    this.streams.get(seq)?.abort();
  }

  async close(): Promise<void> {
    if (this.sessionId !== undefined) {
      const headers = this.withSession([], this.conversation.connection.revision);
      await within(
        this.http.send({ method: 'DELETE', url: this.url, headers }).catch(() => {}),
        GOODBYE_MS,
      );
    }
    this.http.close();
  }

  private withSession(own: HeaderList, revision: string | undefined): HeaderList {
    const headers = [...own];
    if (revision !== undefined) headers.push(['MCP-Protocol-Version', encodeHeaderValue(revision)]);
    if (this.sessionId !== undefined) headers.push(['Mcp-Session-Id', this.sessionId]);
    return overriding(headers, this.target.headers);
  }

  private async post({ seq, text, messages }: OutgoingFrame, onDelivered: () => void): Promise<void> {
    const message = messages[0] as Message;
    const stream = new AbortController();
    this.streams.set(seq, stream);
    try {
      const request = {
        url: this.url,
        headers: this.headersFor(message),
        body: text,
        frame: seq,
        signal: stream.signal,
      };
      const response = await this.http.send({ method: 'POST', ...request });
      if (message.method === 'initialize') this.sessionId = headerValue(response.headers, 'mcp-session-id');
      onDelivered();
      await this.reader.read(response);
      this.sink.exhausted(seq, describeMissingReply(response));
    } catch (error) {
      this.sink.exhausted(seq, toFailure(error, this.url));
    } finally {
      this.streams.delete(seq);
    }
  }

  /** The stream on which a server may speak unasked. It may refuse with 405, and the session goes on without. */
  private async listen(): Promise<void> {
    const headers = this.withSession([['Accept', 'text/event-stream']], this.conversation.connection.revision);
    await this.http
      .send({ method: 'GET', url: this.url, headers })
      .then((response) => this.reader.read(response))
      .catch(() => {});
  }
}
