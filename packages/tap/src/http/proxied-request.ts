import type { IncomingMessage, ServerResponse } from 'node:http';
import { readBody, toContent, toFailure } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import { parsePlain } from '@mcp-inspect/json';
import type { Failure } from '@mcp-inspect/protocol';
import { createFailure, looksLikeFrame, type Message, mergeHeaders, readFrame } from '@mcp-inspect/protocol';
import { hostFrame } from '../tap-session.ts';
import { headersToServer, toTapPath, without } from './headers.ts';
import type { HostSession } from './host-sessions.ts';
import type { HttpTap } from './http-tap.ts';
import { ProxiedResponse } from './proxied-response.ts';
import type { Forwarded, UpstreamResponse } from './upstream.ts';

const HOST_DISCONNECTED = createFailure(
  'cancelled',
  msg('tap.host-disconnected', 'The host closed the connection before the reply.'),
);

export function refuse(response: ServerResponse, status: number, why: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`mcp-inspect tap: ${why}\n`);
}

/** Forwards one HTTP request from a host to the server. */
export class ProxiedRequest {
  private readonly disconnect = new AbortController();
  readonly signal = this.disconnect.signal;
  readonly forwarded: Forwarded;
  /** Bodies on other paths may hold OAuth secrets, and are not recorded. */
  readonly isMcp: boolean;
  readonly session: HostSession;
  private readonly messages: Message[];
  private edit?: { original: string; edited: string };

  constructor(
    readonly tap: HttpTap,
    request: IncomingMessage,
    body: Buffer,
    readonly response: ServerResponse,
  ) {
    const { upstream, sessions, target } = tap;
    const [method = 'GET', path] = [request.method, upstream.pathFor(request.url ?? '/')];
    const headers = headersToServer(request, upstream.url, target.headers);
    this.forwarded = { method, path, headers, body, signal: this.signal };
    const text = body.toString();
    const value = parsePlain(text);
    this.isMcp = upstream.isMcpPath(path) || sessions.isEndpoint(path) || looksLikeFrame(value);
    this.messages = this.isMcp && text ? readFrame(text, value) : [];
    this.session = sessions.find(request, this.messages[0]);
    response.on('close', () => {
      if (response.writableEnded) return;
      this.abandon(HOST_DISCONNECTED);
      this.disconnect.abort();
    });
  }

  async run(): Promise<void> {
    try {
      if (this.messages.length > 0 && !(await this.passFrame())) return;
      const answer = await this.tap.upstream.send(this.forwarded);
      this.keepEditOverRedirect(answer);
      await new ProxiedResponse(this, answer).run();
    } catch (error) {
      if (this.signal.aborted) return;
      const failure = toFailure(error, this.tap.upstream.url);
      this.abandon(failure);
      refuse(this.response, 502, failure.message);
    }
  }

  /** Ends the requests whose replies were to come on this connection. */
  abandon(failure: Failure): void {
    const { method, frame } = this.forwarded;
    const { sse, scope } = this.session;
    this.tap.tapSession.abandon(failure, (open) =>
      sse && method === 'GET' ? open.scope === scope : open.seq === frame,
    );
  }

  /** Sends a reply to the server as the host would, with its credentials and session. */
  answerServer = (text: string, frame: number): void => {
    const headers = mergeHeaders(without(this.forwarded.headers, /^(mcp-(method|name|param-.*)|last-event-id)$/i), [
      ['Content-Type', 'application/json'],
      ['Accept', 'application/json, text/event-stream'],
    ]);
    const path = this.session.sse?.endpoint ?? this.forwarded.path;
    this.tap.upstream
      .send({ method: 'POST', path, headers, body: Buffer.from(text), frame })
      .then(({ response }) => readBody({ body: response }))
      .catch(() => {}); // `send` has already recorded the error.
  };

  /** After a 307 or 308 the host sends the request again, and knows nothing of the edit. */
  private keepEditOverRedirect({ response, url }: UpstreamResponse): void {
    const { statusCode, headers } = response;
    if (!this.edit || !headers.location || (statusCode !== 307 && statusCode !== 308)) return;
    if (!toTapPath(headers.location, url).startsWith('/')) {
      response.resume();
      throw new UserError(
        msg(
          'tap.edit-redirected',
          'The server redirects to an address that the tap does not see, where the request would arrive without your edit. It was not sent on. Tap that address instead.',
        ),
      );
    }
    this.tap.tapSession.breakpoints.repeatEdit(this.edit.original, this.edit.edited);
  }

  /** Records the frame and waits while a breakpoint holds it. False if it must not be forwarded. */
  private async passFrame(): Promise<boolean> {
    const { tap, forwarded, messages, session } = this;
    const frame = hostFrame({ ...toContent(forwarded.body), scope: session.scope }, messages);
    if (!session.sse && (frame.probe || messages[0]?.method === 'initialize')) tap.begin('http');
    const hold = tap.tapSession.breakpoints.hold(frame, messages, this.signal);
    forwarded.frame = hold?.seq ?? tap.tapSession.recorder.record(frame, messages);
    if (!hold) return true;
    const released = await hold.released;
    if (released?.frame.from !== 'client') {
      this.respondInsteadOfServer(released?.frame.text);
      return false;
    }
    const { byHand, text } = released.frame;
    if (byHand) {
      this.edit = { original: frame.text, edited: text };
      Object.assign(forwarded, { body: Buffer.from(text), headers: tap.editedHeaders.after(text, forwarded.headers) });
    }
    forwarded.frame = released.seq;
    return true;
  }

  /** If a request was dropped, the host keeps waiting, as if the network had lost the request. */
  private respondInsteadOfServer(answer: string | undefined): void {
    const { sse } = this.session;
    if (sse || this.messages.every(({ kind }) => kind !== 'request')) this.response.writeHead(202).end();
    if (answer === undefined) return;
    if (sse) sse.send(answer);
    else this.response.writeHead(200, { 'Content-Type': 'application/json' }).end(answer);
  }
}
