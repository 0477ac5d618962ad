import { setMaxListeners } from 'node:events';
import type { Translatable } from '@mcp-inspect/i18n';
import { msg } from '@mcp-inspect/i18n';
import {
  createFailure,
  type HeaderList,
  headerValue,
  isSecretName,
  isUrl,
  MASK,
  maskHeaders,
  maskMarkedSecrets,
  maskUrl,
  mergeHeaders,
  rememberSecretsOfRequest,
  secretsOfUrl,
} from '@mcp-inspect/protocol';
import type { AuthPurpose, Recorder } from '@mcp-inspect/trace';
import { note } from '@mcp-inspect/trace';
import { frameTooLarge, MAX_FRAME_BYTES } from '../transport.ts';
import { ACCEPTED_ENCODINGS, decoded } from './content-encoding.ts';
import { HttpFailure, StaleSocket, toFailure } from './http-failure.ts';
import {
  basicCredentials,
  headersOf,
  proxyFor,
  Routes,
  staysOnOrigin,
  type TlsOptions,
  type WireRequest,
} from './routes.ts';

export interface HttpRequest extends Omit<WireRequest, 'proxy'> {
  /** The `seq` of the frame in the body. */
  frame?: number;
  /** Whether to retry the request if a kept-alive socket turns out to be closed. A GET is always retried. */
  isRepeatable?: boolean;
  /** For an OAuth request: its purpose, and its body with secrets masked. */
  auth?: { auth: AuthPurpose; text?: string };
}

export interface HttpResponse {
  /** The `seq` of the `http-request` event. */
  seq: number;
  url: URL;
  status: number;
  statusText: string;
  headers: HeaderList;
  body: AsyncIterable<Buffer>;
  /** Drops the body unread. */
  discard(): void;
  /** Masks the request's credentials in text from the response, in case the server echoes them. */
  scrub(text: string): string;
}

const DEFAULT_HEADERS: HeaderList = [
  ['User-Agent', 'mcp-inspect'],
  ['Accept-Encoding', ACCEPTED_ENCODINGS],
];
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 307, 308];
const SEE_OTHER = 303;
/** The only headers sent after a redirect to another origin. Any other could be a credential. */
const PUBLIC_HEADER = /^(accept|content-type|user-agent|last-event-id|mcp-(protocol-version|method|name|param-.*))$/i;
/** Shorter secrets are not masked, because they would also match ordinary text. */
const SHORTEST_SECRET = 8;

export const withoutSecrets = (text: string, secrets: Iterable<string>): string =>
  [...secrets].reduce((rest, secret) => (secret.length < SHORTEST_SECRET ? rest : rest.replaceAll(secret, MASK)), text);

/** Returns a function that masks the request's credentials in text from the response. */
export function scrubberFor(url: URL, sent: HeaderList): (text: string) => string {
  const secrets = sent.filter(([name]) => isSecretName(name)).map(([, value]) => value.replace(/^\w+ /, ''));
  secrets.push(...secretsOfUrl(url));
  return (text) => maskMarkedSecrets(withoutSecrets(text, secrets));
}

export async function readBody(
  { body }: Pick<HttpResponse, 'body'>,
  limit = MAX_FRAME_BYTES,
  tooLarge = frameTooLarge,
) {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > limit) throw new HttpFailure(tooLarge());
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function wireHeaders({ url, headers, body }: HttpRequest, proxy?: URL): HeaderList {
  const defaults = Object.entries({
    Host: url.host,
    Connection: 'keep-alive',
    'Content-Length': body === undefined ? undefined : String(Buffer.byteLength(body)),
    Authorization: basicCredentials(url),
    // Over https this header is sent with the tunnel's CONNECT instead, so that the server does not see it.
    'Proxy-Authorization': proxy && url.protocol === 'http:' ? basicCredentials(proxy) : undefined,
  });
  return mergeHeaders(defaults.filter(([, value]) => value !== undefined) as HeaderList, headers);
}

/**
 * An HTTP client that records every header. It avoids `fetch`, which adds and merges headers, and times out after 300
 * s.
 */
export class HttpClient {
  private readonly routes: Routes;
  private readonly closing = new AbortController();
  private readonly noted = new Set<string>();
  readonly signal = this.closing.signal;

  constructor(
    private readonly recorder: Recorder,
    tlsOptions: TlsOptions = {},
  ) {
    this.routes = new Routes(tlsOptions);
    setMaxListeners(0, this.signal);
  }

  /** Follows redirects, and resolves when the status and headers of the last response arrive. */
  async send(first: HttpRequest): Promise<HttpResponse> {
    let request = first;
    for (let redirects = 0; ; redirects++) {
      const response = await this.sendOnce(request);
      const { status } = response;
      const location = headerValue(response.headers, 'location');
      const follows = REDIRECTS.includes(status) || (status === SEE_OTHER && request.method === 'GET');
      if (!follows || !location) return response;
      response.discard();
      const url = URL.canParse(location, request.url.href) ? new URL(location, request.url) : undefined;
      if (redirects === MAX_REDIRECTS || !url || !isUrl(url.href)) {
        const text = msg(
          'http.redirect-not-followed',
          'The redirect to {url} was not followed. mcp-inspect follows at most {limit} redirects, and only to http or https addresses.',
          { url: maskUrl(location), limit: MAX_REDIRECTS },
        );
        throw new HttpFailure(createFailure('limit', text, { status }));
      }
      const isSameOrigin = staysOnOrigin(request.url, url);
      const headers = request.headers.filter(([name]) => isSameOrigin || PUBLIC_HEADER.test(name));
      if (headers.length < request.headers.length) {
        this.noteOnce(
          msg(
            'http.redirected-to-other-origin',
            'Redirected to another origin, {origin}. Your headers, token and session ID are not sent there.',
            { origin: url.origin },
          ),
        );
      }
      request = { ...request, url, headers };
    }
  }

  /** Follows no redirect. */
  async sendOnce(request: HttpRequest): Promise<HttpResponse> {
    const { method, url, frame, auth } = request;
    this.signal.throwIfAborted();
    const proxy = proxyFor(url);
    if (proxy) {
      this.noteOnce(
        msg(
          'http.using-proxy',
          'Connecting to {host} through the proxy {proxy}, which is set in an environment variable.',
          { host: url.host, proxy: proxy.origin },
        ),
      );
    }
    const sent = wireHeaders({ ...request, headers: mergeHeaders(DEFAULT_HEADERS, request.headers) }, proxy);
    rememberSecretsOfRequest(url.href, sent);
    const shown = { method, url: maskUrl(url.href), headers: maskHeaders(sent), frame, ...auth };
    const seq = this.recorder.record({ type: 'http-request', ...shown });
    const scrub = scrubberFor(url, sent);
    try {
      const response = await this.routes.send({ ...request, headers: sent, proxy });
      const { statusCode: status = 0, statusMessage: statusText = '' } = response;
      const headers = headersOf(response);
      const masked = maskHeaders(headers.map(([name, value]) => [name, scrub(value)]));
      this.recorder.record({ type: 'http-response', request: seq, status, statusText, headers: masked });
      const body = decoded(response, headerValue(headers, 'content-encoding'));
      return { seq, url, status, statusText, headers, body, scrub, discard: () => response.resume() };
    } catch (error) {
      const failure = toFailure(error, url, proxy);
      const { code, message, messageCoded } = failure;
      if (!this.signal.aborted) this.recorder.record({ type: 'http-error', request: seq, code, message, messageCoded });
      const mayRepeat = (request.isRepeatable || method === 'GET') && !this.signal.aborted;
      if (error instanceof StaleSocket && mayRepeat) return this.sendOnce(request);
      throw new HttpFailure(failure);
    }
  }

  noteOnce(text: Translatable): void {
    const key = JSON.stringify([text.code, text.params]);
    if (!this.noted.has(key)) this.recorder.record(note(text));
    this.noted.add(key);
  }

  close(): void {
    this.closing.abort();
    this.routes.close();
  }
}
