import { Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest } from 'node:https';
import { headersOf, scrubberFor, toFailure, wireHeaders } from '@mcp-inspect/client';
import type { HeaderList } from '@mcp-inspect/protocol';
import { maskHeaders, maskUrl, rememberSecretsOfRequest } from '@mcp-inspect/protocol';
import type { Recorder } from '@mcp-inspect/trace';

export interface Forwarded {
  method: string;
  path: string;
  headers: HeaderList;
  body: Buffer;
  /** The `seq` of the frame in the body. */
  frame?: number;
  signal?: AbortSignal;
}

export interface UpstreamResponse {
  /** Its `http-request` event. */
  seq: number;
  url: URL;
  response: IncomingMessage;
  scrub(text: string): string;
}

/** Sends requests to the server. It does not follow redirects or sign in, because the host does that. */
export class Upstream {
  private readonly agent: HttpAgent;

  constructor(
    readonly url: URL,
    private readonly recorder: Recorder,
  ) {
    this.agent = new (url.protocol === 'https:' ? HttpsAgent : HttpAgent)({ keepAlive: true });
  }

  /** Maps `/` and the server's own path to the server's full path and query. The query may hold an API key. */
  pathFor(asked: string): string {
    const { pathname, search } = this.url;
    return asked === '/' || asked === pathname ? pathname + search : asked;
  }

  isMcpPath(path: string): boolean {
    const bare = (text: string) => text.replace(/\/?(\?.*)?$/, '');
    return bare(path) === bare(this.url.pathname);
  }

  async send({ method, path, headers: given, body, frame, signal }: Forwarded): Promise<UpstreamResponse> {
    const { url, agent, recorder } = this;
    const headers = wireHeaders({ method, url, headers: given });
    if (body.length > 0 || method === 'POST') headers.push(['Content-Length', String(body.length)]);
    const address = url.origin + path;
    rememberSecretsOfRequest(address, headers);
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
      const { code, message, messageCoded } = toFailure(error, url);
      recorder.record({ type: 'http-error', request: seq, code, message, messageCoded });
      throw error;
    }
  }

  close(): void {
    this.agent.destroy();
  }
}
