import {
  bodyEvent,
  describeMissingReply,
  isEventStream,
  needsAuthorization,
  readBody,
  toContent,
} from '@mcp-inspect/client';
import { msg, sentences, UserError } from '@mcp-inspect/i18n';
import { parsePlain } from '@mcp-inspect/json';
import { createFailure, failureText, headerValue, looksLikeFrame, readFrame, withCause } from '@mcp-inspect/protocol';
import type { FrameFields } from '@mcp-inspect/trace';
import { EventStream } from './event-stream.ts';
import { headersToHost, without } from './headers.ts';
import type { ProxiedRequest } from './proxied-request.ts';
import type { UpstreamResponse } from './upstream.ts';

/** Forwards the server's response to one request to the host. */
export class ProxiedResponse {
  private readonly head;

  constructor(
    private readonly request: ProxiedRequest,
    private readonly answer: UpstreamResponse,
  ) {
    const { seq, url, response } = answer;
    const { statusCode: status = 502, statusMessage: statusText = '' } = response;
    this.head = { seq, url, status, statusText, headers: headersToHost(response, url), body: response };
  }

  async run(): Promise<void> {
    const { tap, session } = this.request;
    const sessionId = headerValue(this.head.headers, 'mcp-session-id');
    if (sessionId !== undefined) tap.sessions.name(sessionId, session);
    await (isEventStream(this.head) ? this.forwardStream() : this.forwardBody());
  }

  private writeHead(keepsLength: boolean): void {
    const { status, body, headers } = this.head;
    const sent = keepsLength ? headers : without(headers, /^content-length$/i);
    this.request.response.writeHead(status, body.statusMessage, sent.flat());
  }

  private async forwardStream(): Promise<void> {
    const { request, answer } = this;
    const { tap, session, forwarded, response, signal, answerServer } = request;
    this.writeHead(false);
    response.flushHeaders();
    const mayBeSse = forwarded.method === 'GET' && headerValue(forwarded.headers, 'mcp-session-id') === undefined;
    const onEndpoint = (endpoint: string) => {
      session.sse = { endpoint, send: (text) => stream.send(text) };
      tap.sessions.name(endpoint, session);
      tap.begin('sse');
    };
    const context = { tapSession: tap.tapSession, scope: session.scope, signal, answerServer };
    const stream = new EventStream(answer, response, mayBeSse ? { ...context, onEndpoint } : context);
    await stream.relay.finished;
    if (!answer.response.complete)
      throw new UserError(msg('tap.stream-interrupted', 'The event stream was interrupted.'));
    // Over Streamable HTTP a host may resume, so a reply can still come.
    if (session.sse)
      request.abandon(createFailure('network', msg('tap.stream-closed', 'The server closed its event stream.')));
    response.end();
  }

  private async forwardBody(): Promise<void> {
    const { request, head } = this;
    const received = await readBody(head);
    const sent = await this.passBody(received);
    if (!sent) return; // Dropped: the host waits, as it would for a lost reply.
    // Over HTTP+SSE, and with a 202, the reply comes another way.
    if (head.status >= 300 || !(request.session.sse || head.status === 202))
      request.abandon(this.missingReplyFailure());
    this.writeHead(sent === received);
    request.response.end(sent);
  }

  private missingReplyFailure() {
    const failure = describeMissingReply(this.head);
    const isRedirect = this.head.status >= 300 && this.head.status < 400;
    if (!isRedirect) return failure;
    const hint = msg('tap.redirected', 'The host may send the request again to the new address.');
    return withCause(failure, sentences(failureText(failure), hint));
  }

  /** Records a body, and returns the bytes to send to the host, or undefined if it was dropped. */
  private async passBody(body: Buffer): Promise<Buffer | undefined> {
    const { tap, session, isMcp, signal, answerServer } = this.request;
    const { recorder, breakpoints } = tap.tapSession;
    if (body.length === 0 || !(isMcp || this.head.status >= 400)) return body;
    const content = toContent(body);
    const value = parsePlain(content.text);
    const isBroken = value === undefined && this.head.status === 200 && /^\s*\{/.test(content.text);
    if (!(looksLikeFrame(value) || isBroken) || needsAuthorization(this.head)) {
      recorder.record(bodyEvent(this.answer, content));
      return body;
    }
    const frame: FrameFields = { type: 'frame', from: 'server', ...content, http: this.head.seq, scope: session.scope };
    const messages = readFrame(content.text, value);
    const hold = breakpoints.hold(frame, messages, signal);
    const released = hold ? await hold.released : { frame, seq: recorder.record(frame, messages) };
    if (released?.frame.from === 'server') return released.frame.byHand ? Buffer.from(released.frame.text) : body;
    if (released) answerServer(released.frame.text, released.seq);
    return undefined;
  }
}
