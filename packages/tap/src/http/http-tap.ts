import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { HttpFailure, MAX_FRAME_BYTES, readBody } from '@mcp-inspect/client';
import { formatBytes, msg } from '@mcp-inspect/i18n';
import type { UrlTarget } from '@mcp-inspect/protocol';
import { createFailure } from '@mcp-inspect/protocol';
import type { TapSession } from '../tap-session.ts';
import { EditedHeaders } from './edited-headers.ts';
import { HostSessions } from './host-sessions.ts';
import { ProxiedRequest, refuse } from './proxied-request.ts';
import { Upstream } from './upstream.ts';

/** A reverse proxy for one server's origin. */
export class HttpTap {
  readonly upstream: Upstream;
  readonly sessions: HostSessions;
  readonly editedHeaders: EditedHeaders;
  private transport?: 'http' | 'sse';

  /** `guard` gives the reason to refuse a request, if there is one. */
  constructor(
    readonly target: UrlTarget,
    readonly tapSession: TapSession,
    private readonly guard: (headers: IncomingHttpHeaders) => string | undefined,
  ) {
    this.upstream = new Upstream(new URL(target.url), tapSession.recorder);
    this.sessions = new HostSessions(tapSession.requests);
    this.editedHeaders = new EditedHeaders(tapSession.recorder);
    this.begin('http');
  }

  handle = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const refusal = this.guard(request.headers);
    if (refusal) return refuse(response, 403, refusal);
    if (!request.url?.startsWith('/'))
      return refuse(response, 400, 'The request must name a path. The tap is not a forward proxy.');
    try {
      await new ProxiedRequest(this, request, await readBody({ body: request }), response).run();
    } catch (error) {
      if (error instanceof HttpFailure) refuse(response, 413, `A body is at most ${formatBytes(MAX_FRAME_BYTES)}.`);
      else refuse(response, 400, (error as Error).message);
    }
  };

  /** Records a new connection, unless that would end another host's pending calls in the log. */
  begin(transport: 'http' | 'sse'): void {
    const { revision, requests, recorder } = this.tapSession;
    if (requests.all().length > 0 || (transport === this.transport && revision === undefined)) return;
    this.transport = transport;
    recorder.record({ type: 'connect', transport, tap: true });
  }

  /** Call it before the hosts' connections are closed, or the trace would say that the hosts disconnected. */
  end(): void {
    const { tapSession } = this;
    tapSession.breakpoints.releaseAll(msg('breakpoint.tap-stopped', 'The tap was stopped.'), 'drop');
    tapSession.abandon(createFailure('network', msg('tap.stopped', 'The tap was stopped before the reply.')));
    tapSession.recorder.record({ type: 'close' });
    this.upstream.close();
  }
}
