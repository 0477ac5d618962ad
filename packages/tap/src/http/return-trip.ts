import { readBody } from '@mcp-inspect/client/http/http-client';
import {
  bodyEvent,
  describeMissingReply,
  isEventStream,
  needsAuthorization,
} from '@mcp-inspect/client/http/response-reader';
import { toContent } from '@mcp-inspect/client/transport';
import { parsePlain } from '@mcp-inspect/json/plain';
import { headerValue } from '@mcp-inspect/protocol/headers';
import { looksLikeFrame, readFrame } from '@mcp-inspect/protocol/message';
import type { FrameFields } from '@mcp-inspect/trace/events';
import { EventStream } from './event-stream.ts';
import { headersToHost, without } from './headers.ts';
import type { Passage } from './passage.ts';
import type { Answer } from './upstream.ts';

/** The server's response to one request, on its way to the host. */
export class ReturnTrip {
  private readonly head;

  constructor(
    private readonly passage: Passage,
    private readonly answer: Answer,
  ) {
    const { seq, url, response } = answer;
    const { statusCode: status = 502, statusMessage: statusText = '' } = response;
    this.head = { seq, url, status, statusText, headers: headersToHost(response, url), body: response };
  }

  async run(): Promise<void> {
    const { tap, session } = this.passage;
    const sessionId = headerValue(this.head.headers, 'mcp-session-id');
    if (sessionId !== undefined) tap.sessions.name(sessionId, session);
    await (isEventStream(this.head) ? this.stream() : this.whole());
  }

  private writeHead(keepsLength: boolean): void {
    const { status, body, headers } = this.head;
    const sent = keepsLength ? headers : without(headers, /^content-length$/i);
    this.passage.response.writeHead(status, body.statusMessage, sent.flat());
  }

  private async stream(): Promise<void> {
    const { passage, answer } = this;
    const { tap, session, forwarded, response, signal, answerServer } = passage;
    this.writeHead(false);
    response.flushHeaders();
    const mayBeOlder = forwarded.method === 'GET' && headerValue(forwarded.headers, 'mcp-session-id') === undefined;
    const onEndpoint = (endpoint: string) => {
      session.older = { endpoint, send: (text) => stream.send(text) };
      tap.sessions.name(endpoint, session);
      tap.begin('sse');
    };
    const context = { tapSession: tap.tapSession, scope: session.scope, signal, answerServer };
    const stream = new EventStream(answer, response, mayBeOlder ? { ...context, onEndpoint } : context);
    await stream.relay.finished;
    if (!answer.response.complete) throw new Error('the server cut its event stream off.');
    // Over Streamable HTTP a host may resume, so a reply can still come.
    if (session.older) passage.abandon({ kind: 'network', message: 'The server closed its event stream.' });
    response.end();
  }

  private async whole(): Promise<void> {
    const { passage, head } = this;
    const received = await readBody(head);
    const sent = await this.passBody(received);
    if (!sent) return; // Dropped: the host waits, as it would for a lost reply.
    // Over HTTP+SSE, and with a 202, the reply comes another way.
    if (head.status >= 300 || !(passage.session.older || head.status === 202)) passage.abandon(this.whyNoReply());
    this.writeHead(sent === received);
    passage.response.end(sent);
  }

  private whyNoReply() {
    const failure = describeMissingReply(this.head);
    const isRedirect = this.head.status >= 300 && this.head.status < 400;
    return isRedirect ? { ...failure, message: `${failure.message} The host may send it again there.` } : failure;
  }

  /** Records a body, and gives what the host is to get of it. */
  private async passBody(body: Buffer): Promise<Buffer | undefined> {
    const { tap, session, isMcp, signal, answerServer } = this.passage;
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
