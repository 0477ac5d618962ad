import { msg, sentences } from '@mcp-inspect/i18n';
import type { Failure, UrlTarget } from '@mcp-inspect/protocol';
import {
  failureCause,
  failureText,
  type HeaderList,
  headerValue,
  isModern,
  isNotFoundReply,
  isRunMethod,
  listKindOf,
  type Message,
  statedRevision,
  withCause,
} from '@mcp-inspect/protocol';
import { note } from '@mcp-inspect/trace';
import type { TransportContext } from '../open-transport.ts';
import {
  type ConnectionSink,
  OLDER_TRANSPORT,
  type OutgoingFrame,
  SESSION_EXPIRED,
  type Transport,
} from '../transport.ts';
import { defer, withTimeout } from '../waiting.ts';
import { GetStreams } from './get-streams.ts';
import type { HttpResponse } from './http-client.ts';
import { droppedCallFailure, HttpFailure, toFailure } from './http-failure.ts';
import { isListening } from './is-listening.ts';
import { encodeHeaderValue, mirroredHeaders, refuseInvalidTool } from './mirrored-headers.ts';
import { describeMissingReply, type StreamCursor } from './response-reader.ts';
import { proxyFor } from './routes.ts';
import { ServerLink } from './server-link.ts';

const DELETE_TIMEOUT_MS = 1000;
const UNREACHABLE = ['ECONNREFUSED', 'EHOSTUNREACH', 'ENETUNREACH', 'ENOTFOUND'];

/** These methods have no important side effects, so they are safe to send twice. */
const isRepeatable = ({ method = '' }: Message): boolean =>
  ['initialize', 'notifications/initialized', 'ping'].includes(method) || listKindOf(method) !== undefined;

/** Some HTTP+SSE servers open their stream for any method, and never answer in it. */
function refuseOlderTransport(event: string): void {
  if (event === 'endpoint') throw new HttpFailure(OLDER_TRANSPORT);
}

/**
 * Both forms of Streamable HTTP: the older one with a session and a GET stream, and the stateless one of 2026-07-28.
 */
export class StreamableTransport implements Transport {
  readonly name = 'http';
  private readonly link: ServerLink;
  private readonly getStreams: GetStreams;
  private readonly streams = new Map<number, AbortController>();
  private readonly closing = new AbortController();
  private sessionId?: string;

  constructor(
    target: UrlTarget,
    private readonly context: TransportContext,
    private readonly sink: ConnectionSink,
  ) {
    this.link = new ServerLink(target, context, sink, sink.pauseTimeoutsDuring);
    this.getStreams = new GetStreams(this.link, (headers) => this.withSession(headers, this.revision));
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
      .then(async (failure) => {
        // Every restart of a server ends the subscription. It is reopened later, so the connection stays open.
        if (frame.messages[0]?.method !== 'subscriptions/listen') await this.endIfServerStopped(failure);
        this.sink.responseEnded(frame.seq, failure);
      })
      .finally(delivery.resolve);
    return delivery.promise;
  }

  async preflight(origin: string, message: Message): Promise<void> {
    const names = this.ownHeaders(message).map(([name]) => name.toLowerCase());
    const headers: HeaderList = [
      ['Origin', origin],
      ['Access-Control-Request-Method', 'POST'],
      ['Access-Control-Request-Headers', names.filter((name) => name !== 'accept').join(',')],
    ];
    // Like a browser, send no credentials and follow no redirect. Errors are ignored here, because the trace records
    // them.
    await this.link.http.sendOnce({ method: 'OPTIONS', url: this.link.url, headers }).then(
      (response) => response.discard(),
      () => {},
    );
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
      const deleting = this.link.send({ method: 'DELETE', headers: this.withSession([], this.revision) });
      await withTimeout(
        deleting.catch(() => {}),
        DELETE_TIMEOUT_MS,
      );
    }
    this.link.http.close();
  }

  private ownHeaders(message: Message): HeaderList {
    const messageRevision = statedRevision(message);
    const accepted: HeaderList = [
      ['Content-Type', 'application/json'],
      ['Accept', 'application/json, text/event-stream'],
    ];
    const { catalog } = this.context.conversation;
    const mirrored = messageRevision || isModern(this.revision) ? mirroredHeaders(message, catalog) : [];
    return this.withSession(
      [...accepted, ...mirrored],
      message.method === 'initialize' ? undefined : (messageRevision ?? this.revision),
    );
  }

  private withSession(own: HeaderList, revision: string | undefined): HeaderList {
    const headers = [...own];
    if (revision !== undefined) headers.push(['MCP-Protocol-Version', encodeHeaderValue(revision)]);
    if (this.sessionId !== undefined) headers.push(['Mcp-Session-Id', this.sessionId]);
    return headers;
  }

  /** Resolves when the response has ended, with the failure for any request that it left unanswered. */
  private async post(
    { seq, text, messages, origin, callerSignal }: OutgoingFrame,
    onDelivered: () => void,
  ): Promise<Failure> {
    const message = messages[0] as Message;
    const stream = new AbortController();
    const cursor: StreamCursor = {};
    let failure: Failure;
    this.streams.set(seq, stream);
    try {
      const headers = this.ownHeaders(message);
      if (origin) headers.push(['Origin', origin]);
      const request = { headers, body: text, frame: seq, signal: stream.signal, callerSignal };
      const response = await this.link.send({ method: 'POST', isRepeatable: isRepeatable(message), ...request });
      // If we sent an `Origin` header, a 404 refuses only this request. It does not mean that the session expired.
      const isBodyRead = !origin && (await this.endIfExpired(response, isNotFoundReply));
      if (response.status < 300) this.onAccepted(message, response);
      onDelivered();
      const onEvent = this.revision ? undefined : refuseOlderTransport;
      if (!isBodyRead) await this.link.reader.read(response, { cursor, onEvent });
      failure = describeMissingReply(response);
    } catch (error) {
      failure = toFailure(error, this.link.url);
      if (failure.code === 'ECONNRESET' && isRunMethod(message.method)) failure = droppedCallFailure(this.link.url);
    }
    this.streams.delete(seq);
    const mayResume =
      failure !== OLDER_TRANSPORT &&
      cursor.lastId &&
      callerSignal &&
      !isModern(this.revision) &&
      ['http', 'network'].includes(failure.kind);
    const resumeFailure = mayResume && (await this.getStreams.resume({ cursor, signal: callerSignal, frame: seq }));
    if (!resumeFailure) return failure;
    const notResumed = msg('http.not-resumed', "The reply's stream ended, and could not be resumed.");
    return withCause(resumeFailure, sentences(notResumed, failureCause(resumeFailure)));
  }

  private onAccepted({ method }: Message, { headers }: HttpResponse): void {
    // As in the TypeScript SDK, a later response may give the session a new id.
    const hasSessions = method === 'initialize' || (this.revision !== undefined && !isModern(this.revision));
    if (hasSessions) this.sessionId = headerValue(headers, 'mcp-session-id') ?? this.sessionId;
    if (this.getStreams.needsReopening) void this.listen();
  }

  /**
   * Throws if a 404 means that the session expired. Resolves with true if the 404 was an ordinary reply, whose body is
   * now read.
   */
  private async endIfExpired(response: HttpResponse, isReply: (value: unknown) => boolean): Promise<boolean> {
    if (response.status !== 404 || this.sessionId === undefined) return false;
    if (await this.link.reader.readReply(response, isReply)) return true;
    this.sessionId = undefined;
    this.sink.lost(SESSION_EXPIRED);
    throw new HttpFailure(SESSION_EXPIRED);
  }

  /** Over HTTP, only a failed request shows that the server has stopped. If it has, this ends the connection. */
  private async endIfServerStopped(failure: Failure): Promise<void> {
    const { conversation, launcher } = this.context;
    if (conversation.connection.phase !== 'ready' || launcher || this.closing.signal.aborted) return;
    const { url } = this.link;
    const { code = '' } = failure;
    const hasStopped =
      UNREACHABLE.includes(code) || (code === 'ECONNRESET' && !proxyFor(url) && !(await isListening(url)));
    if (!hasStopped) return;
    this.sessionId = undefined;
    this.sink.lost(failure);
  }

  private async listen(): Promise<void> {
    const lost = await this.getStreams.listen(this.closing.signal, async (response) => {
      await this.endIfExpired(response, () => false);
    });
    if (!lost) return;
    const stopped = msg('http.stopped-listening', "Stopped listening for the server's notifications.");
    this.context.recorder.record(note(sentences(stopped, failureText(lost))));
    await this.endIfServerStopped(lost);
  }
}
