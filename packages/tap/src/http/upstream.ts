import { Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest } from 'node:https';
import { scrubberFor, wireHeaders } from '@mcp-inspect/client/http/http-client';
import { toFailure } from '@mcp-inspect/client/http/http-failure';
import { headersOf } from '@mcp-inspect/client/http/routes';
import type { HeaderList } from '@mcp-inspect/protocol/headers';
import { maskHeaders, maskUrl } from '@mcp-inspect/protocol/mask';
import type { Recorder } from '@mcp-inspect/trace/recorder';

export interface Forwarded {
  method: string;
  path: string;
  headers: HeaderList;
  body: Buffer;
  /** The frame that the body is. */
  frame?: number;
  signal?: AbortSignal;
}

export interface Answer {
  /** Its `http-request` event. */
  seq: number;
  url: URL;
  response: IncomingMessage;
  scrub(text: string): string;
}

/** The server's origin. Unlike our own client it follows no redirect and signs in nowhere: that is the host's work. */
export class Upstream {
  private readonly agent: HttpAgent;

  constructor(
    readonly url: URL,
    private readonly recorder: Recorder,
  ) {
    this.agent = new (url.protocol === 'https:' ? HttpsAgent : HttpAgent)({ keepAlive: true });
  }

  /** The tap's root stands for the server's address, and that keeps its query, which may hold a key. */
  pathFor(asked: string): string {
    const { pathname, search } = this.url;
    return asked === '/' || asked === pathname ? pathname + search : asked;
  }

  isMcpPath(path: string): boolean {
    const bare = (text: string) => text.replace(/\/?(\?.*)?$/, '');
    return bare(path) === bare(this.url.pathname);
  }

  async send({ method, path, headers: given, body, frame, signal }: Forwarded): Promise<Answer> {
    const { url, agent, recorder } = this;
    const headers = wireHeaders({ method, url, headers: given });
    if (body.length > 0 || method === 'POST') headers.push(['Content-Length', String(body.length)]);
    const address = url.origin + path;
    const seq = recorder.record({
      type: 'http-request',
      method,
      url: maskUrl(address),
      headers: maskHeaders(headers),
      frame,
    });
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const start = url.protocol === 'https:' ? httpsRequest : httpRequest;
        start(url, { method, path, headers: headers.flat(), agent, signal }, resolve).on('error', reject).end(body);
      });
      const { statusCode: status = 0, statusMessage: statusText = '' } = response;
      const scrub = scrubberFor(new URL(address), headers);
      const received = maskHeaders(headersOf(response).map(([name, value]) => [name, scrub(value)]));
      recorder.record({ type: 'http-response', request: seq, status, statusText, headers: received });
      return { seq, url: new URL(address), response, scrub };
    } catch (error) {
      const { code, message } = toFailure(error, url);
      recorder.record({ type: 'http-error', request: seq, code, message });
      throw error;
    }
  }

  close(): void {
    this.agent.destroy();
  }
}
