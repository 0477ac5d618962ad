import type { IncomingMessage, ServerResponse } from 'node:http';
import { readBody } from '@mcp-inspect/client/http/http-client';
import { toFailure } from '@mcp-inspect/client/http/http-failure';
import { toContent } from '@mcp-inspect/client/transport';
import { parsePlain } from '@mcp-inspect/json/plain';
import type { Failure } from '@mcp-inspect/protocol/failure';
import { overriding } from '@mcp-inspect/protocol/headers';
import { looksLikeFrame, type Message, readFrame } from '@mcp-inspect/protocol/message';
import { hostFrame } from '../tap-session.ts';
import { headersToServer, without } from './headers.ts';
import type { HostSession } from './host-sessions.ts';
import type { HttpTap } from './http-tap.ts';
import { ReturnTrip } from './return-trip.ts';
import type { Forwarded } from './upstream.ts';

const HUNG_UP: Failure = { kind: 'cancelled', message: 'The host closed the connection before the reply.' };

export function refuse(response: ServerResponse, status: number, why: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`mcp-inspect tap: ${why}\n`);
}

/** One HTTP request from a host, on its way to the server. */
export class Passage {
  private readonly hangUp = new AbortController();
  readonly signal = this.hangUp.signal;
  readonly forwarded: Forwarded;
  /** Bodies on other paths may be a sign-in's secrets, and are not recorded. */
  readonly isMcp: boolean;
  readonly session: HostSession;
  private readonly messages: Message[];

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
      this.abandon(HUNG_UP);
      this.hangUp.abort();
    });
  }

  async run(): Promise<void> {
    try {
      if (this.messages.length > 0 && !(await this.passFrame())) return;
      await new ReturnTrip(this, await this.tap.upstream.send(this.forwarded)).run();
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
    const { older, scope } = this.session;
    this.tap.tapSession.abandon(failure, (open) =>
      older && method === 'GET' ? open.scope === scope : open.seq === frame,
    );
  }

  /** Posts as the host would, with its credentials and session. */
  answerServer = (text: string, frame: number): void => {
    const headers = overriding(without(this.forwarded.headers, /^(mcp-(method|name|param-.*)|last-event-id)$/i), [
      ['Content-Type', 'application/json'],
      ['Accept', 'application/json, text/event-stream'],
    ]);
    const path = this.session.older?.endpoint ?? this.forwarded.path;
    this.tap.upstream
      .send({ method: 'POST', path, headers, body: Buffer.from(text), frame })
      .then(({ response }) => readBody({ body: response }))
      .catch(() => {}); // The trace has it.
  };

  /** Records the frame and waits out any breakpoint. False if it does not go on to the server. */
  private async passFrame(): Promise<boolean> {
    const { tap, forwarded, messages, session } = this;
    const frame = hostFrame({ ...toContent(forwarded.body), scope: session.scope }, messages);
    if (!session.older && (frame.probe || messages[0]?.method === 'initialize')) tap.begin('http');
    const hold = tap.tapSession.breakpoints.hold(frame, messages, this.signal);
    forwarded.frame = hold?.seq ?? tap.tapSession.recorder.record(frame, messages);
    if (!hold) return true;
    const released = await hold.released;
    if (released?.frame.from !== 'client') {
      this.standIn(released?.frame.text);
      return false;
    }
    const { byHand, text } = released.frame;
    if (byHand)
      Object.assign(forwarded, { body: Buffer.from(text), headers: tap.editedHeaders.after(text, forwarded.headers) });
    forwarded.frame = released.seq;
    return true;
  }

  /** A dropped request leaves the host waiting, as a lost one would. */
  private standIn(answer: string | undefined): void {
    const { older } = this.session;
    if (older || this.messages.every(({ kind }) => kind !== 'request')) this.response.writeHead(202).end();
    if (answer === undefined) return;
    if (older) older.send(answer);
    else this.response.writeHead(200, { 'Content-Type': 'application/json' }).end(answer);
  }
}
