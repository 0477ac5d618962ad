import { Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest } from 'node:https';
import { type Failure, type HeaderList, headerValue } from '@mcp-inspect/trace/events';
import { maskHeaders, maskUrl } from '@mcp-inspect/trace/mask';
import type { Recorder } from '@mcp-inspect/trace/recorder';
import { isUrl } from '@mcp-inspect/trace/target';
import { FRAME_TOO_LARGE, MAX_FRAME_BYTES } from '../transport.ts';

export interface HttpRequest {
  method: string;
  url: URL;
  headers: HeaderList;
  body?: string;
  /** The frame that the body is. */
  frame?: number;
  signal?: AbortSignal;
}

export interface HttpResponse {
  /** Its `http-request` event. */
  seq: number;
  url: URL;
  status: number;
  headers: HeaderList;
  body: IncomingMessage;
}

export class HttpFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 307, 308];
/** All that follows a redirect to another origin: any other header could be a credential. */
const PUBLIC_HEADER = /^(accept|content-type|user-agent|mcp-(protocol-version|method|name|param-.*))$/i;

/** `headers`, after those of `defaults` that they do not replace. */
export const overriding = (defaults: HeaderList, headers: HeaderList): HeaderList => [
  ...defaults.filter(([name]) => headerValue(headers, name) === undefined),
  ...headers,
];

export function toFailure(error: unknown, url: URL): Failure {
  if (error instanceof HttpFailure) return error.failure;
  // A host with several addresses fails with one error for each.
  const { code, message } = (error instanceof AggregateError ? error.errors[0] : error) as NodeJS.ErrnoException;
  return { kind: 'network', code, message: `The connection to ${url.host} failed: ${message.trim()}` };
}

export async function readBody({ body }: Pick<HttpResponse, 'body'>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_FRAME_BYTES) throw new HttpFailure(FRAME_TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function wireHeaders({ url, headers, body }: HttpRequest): HeaderList {
  const defaults: HeaderList = [
    ['Host', url.host],
    ['Connection', 'keep-alive'],
  ];
  if (body !== undefined) defaults.push(['Content-Length', String(Buffer.byteLength(body))]);
  if (url.username || url.password) {
    defaults.push([
      'Authorization',
      `Basic ${Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64')}`,
    ]);
  }
  return overriding(defaults, headers);
}

/** HTTP with every header in the trace. `fetch` would add some unseen, merge others and give up after 300 s. */
export class HttpClient {
  private readonly agents = { http: new HttpAgent({ keepAlive: true }), https: new HttpsAgent({ keepAlive: true }) };
  private readonly closing = new AbortController();

  constructor(private readonly recorder: Recorder) {}

  /** Resolves with the response's head, after any redirects. */
  async send(first: HttpRequest): Promise<HttpResponse> {
    let request = first;
    for (let redirects = 0; ; redirects++) {
      const response = await this.sendOnce(request);
      const location = headerValue(response.headers, 'location');
      if (!REDIRECTS.includes(response.status) || !location) return response;
      response.body.resume();
      const url = new URL(location, request.url);
      if (redirects === MAX_REDIRECTS || !isUrl(url.href)) {
        const message = `Gave up on a redirect to ${maskUrl(url.href)}: we follow at most ${MAX_REDIRECTS}, over http(s).`;
        throw new HttpFailure({ kind: 'http', status: response.status, message });
      }
      const staysHome = url.origin === request.url.origin;
      request = { ...request, url, headers: request.headers.filter(([name]) => staysHome || PUBLIC_HEADER.test(name)) };
    }
  }

  close(): void {
    this.closing.abort();
    for (const agent of Object.values(this.agents)) agent.destroy();
  }

  private async sendOnce(request: HttpRequest): Promise<HttpResponse> {
    const { method, url, body, frame, signal } = request;
    this.closing.signal.throwIfAborted();
    const sent = wireHeaders(request);
    const seq = this.recorder.record({
      type: 'http-request',
      method,
      url: maskUrl(url.href),
      headers: maskHeaders(sent),
      frame,
    });
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        // Node writes headers as latin1; this puts their UTF-8 bytes on the wire.
        const headers = sent.flatMap(([name, value]) => [name, Buffer.from(value).toString('latin1')]);
        const secure = url.protocol === 'https:';
        const options = { method, headers, signal, agent: secure ? this.agents.https : this.agents.http };
        (secure ? httpsRequest : httpRequest)(url, options, resolve)
          .on('error', reject)
          .end(body === undefined ? undefined : Buffer.from(body));
      });
      const { statusCode: status = 0, statusMessage: statusText = '', rawHeaders } = response;
      const headers: HeaderList = rawHeaders.flatMap((name, index) =>
        index % 2 ? [] : [[name, rawHeaders[index + 1] ?? '']],
      );
      this.recorder.record({ type: 'http-response', request: seq, status, statusText, headers: maskHeaders(headers) });
      return { seq, url, status, headers, body: response };
    } catch (error) {
      const { code, message } = toFailure(error, url);
      if (!this.closing.signal.aborted) this.recorder.record({ type: 'http-error', request: seq, code, message });
      throw error;
    }
  }
}
