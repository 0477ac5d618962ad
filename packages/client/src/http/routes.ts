import { once } from 'node:events';
import { type ClientRequest, Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest, type RequestOptions } from 'node:https';
import { rootCertificates } from 'node:tls';
import { msg } from '@mcp-inspect/i18n';
import type { HeaderList } from '@mcp-inspect/protocol';
import { createFailure, isLoopback, isValidHttpUrl, type UrlTarget } from '@mcp-inspect/protocol';
import { getProxyForUrl } from 'proxy-from-env';
import { HttpFailure, StaleSocket, toFailure } from './http-failure.ts';
import { findPemProblem, readPemBlocks } from './pem-file.ts';

export type TlsOptions = Pick<UrlTarget, 'ca' | 'insecure'>;

/** uvicorn and Node close idle sockets after 5 s. Closing them first avoids sending a request on a closing socket. */
const POOL = { keepAlive: true, timeout: 4000 };

/** Node 20 gives each address of a host 250 ms, which is too little for a server on another continent. */
const ADDRESS_TIMEOUT_MS = 2500;
/** Node's own limit is 16 kB. The Python SDK's client reads 100 kB. */
const MAX_HEAD_BYTES = 128_000;

/**
 * Loopback keeps Node's short timeout, because Windows takes 2 s to refuse a connection before the next address is
 * tried.
 */
const connectOptions = ({ hostname }: URL) =>
  isLoopback(hostname) ? {} : { autoSelectFamilyAttemptTimeout: ADDRESS_TIMEOUT_MS };

/**
 * True for the same origin, or an upgrade from http to https on the default ports. Both SDKs send credentials there.
 */
export function staysOnOrigin(from: URL, to: URL): boolean {
  const isUpgrade = to.protocol === 'https:' && to.hostname === from.hostname && !from.port && !to.port;
  return to.origin === from.origin || isUpgrade;
}

export function basicCredentials({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64')}`;
}

/** Loopback is always reached directly: on a proxy it would mean the proxy's own machine. */
export function proxyFor(url: URL): URL | undefined {
  const configured = isLoopback(url.hostname) ? '' : getProxyForUrl(url.href);
  if (!configured) return undefined;
  // proxy-from-env gives a bare `host:port` the scheme of the request, but other tools assume http.
  const hasNoScheme = !Object.values(process.env).includes(configured);
  const proxy = hasNoScheme ? configured.replace(/^https:/, 'http:') : configured;
  if (isValidHttpUrl(proxy)) return new URL(proxy);
  const text = msg(
    'http.unsupported-proxy',
    'The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is not an http or https address. SOCKS is not supported. Change it, or add {host} to NO_PROXY.',
    { host: url.hostname },
  );
  throw new HttpFailure(createFailure('network', text, { code: 'EPROXY' }));
}

/** Node's `ca` option replaces the default certificates, so they are added again. */
function trustedCertificates(path: string): string[] {
  const extra = process.env.NODE_EXTRA_CA_CERTS;
  const paths = extra && !findPemProblem(extra, 'CERTIFICATE') ? [extra, path] : [path];
  return [...rootCertificates, ...paths.flatMap((each) => readPemBlocks(each, 'CERTIFICATE'))];
}

export const headersOf = ({ rawHeaders }: IncomingMessage): HeaderList =>
  rawHeaders.flatMap((name, index) => (index % 2 ? [] : [[name, rawHeaders[index + 1] ?? '']]));

/** Node writes headers as latin1; this puts their UTF-8 bytes on the wire. */
export const asUtf8 = (headers: HeaderList): HeaderList =>
  headers.map(([name, value]) => [name, Buffer.from(value).toString('latin1')]);

export interface WireRequest {
  method: string;
  url: URL;
  headers: HeaderList;
  body?: string;
  signal?: AbortSignal;
  proxy?: URL;
}

/** Manages an HTTP client's sockets. It connects directly or through a proxy, with the target's TLS options. */
export class Routes {
  private readonly agents = new Map<string, HttpAgent>();
  private tls?: RequestOptions;

  constructor(private readonly tlsOptions: TlsOptions) {}

  async send(request: WireRequest): Promise<IncomingMessage> {
    const { body, proxy } = request;
    const outgoing = await this.open(request);
    outgoing.once('proxyConnect', ({ statusCode, statusText }) => {
      if (statusCode === 200) return;
      const text = msg('http.proxy-refused', 'The proxy {proxy} refused to connect to {host}: {status}.', {
        proxy: String(proxy?.host),
        host: request.url.host,
        status: `${statusCode} ${statusText}`,
      });
      outgoing.emit('error', new HttpFailure(createFailure('network', text, { code: 'EPROXY' })));
      outgoing.destroy();
    });
    // A later error reaches the reader through the response.
    outgoing.on('error', () => {}).end(body === undefined ? undefined : Buffer.from(body));
    outgoing.once('response', ({ statusCode = 0 }) => {
      // After an exception, uvicorn closes the socket without saying so.
      if (statusCode >= 500) outgoing.shouldKeepAlive = false;
    });
    try {
      return (await once(outgoing, 'response'))[0];
    } catch (error) {
      const failure = toFailure(error, request.url, proxy);
      const isStale = outgoing.reusedSocket && ['ECONNRESET', 'EPIPE'].includes(failure.code ?? '');
      throw isStale ? new StaleSocket(failure) : error;
    }
  }

  close(): void {
    for (const agent of this.agents.values()) agent.destroy();
  }

  private async open({ method, url, headers: given, signal, proxy }: WireRequest): Promise<ClientRequest> {
    const headers = asUtf8(given).flat();
    const isTunnel = proxy !== undefined && url.protocol === 'https:';
    const peer = proxy && !isTunnel ? proxy : url;
    const path = (peer === url ? '' : url.origin) + url.pathname + url.search;
    const options = { method, path, headers, signal, maxHeaderSize: MAX_HEAD_BYTES, ...connectOptions(peer) };
    if (peer.protocol === 'http:') {
      return httpRequest(peer, { ...options, agent: this.agent('http', () => new HttpAgent(POOL)) });
    }
    const { ca, insecure } = this.tlsOptions;
    this.tls ??= { ca: ca ? trustedCertificates(ca) : undefined, ...(insecure && { rejectUnauthorized: false }) };
    const agent = isTunnel ? await this.tunnel(proxy) : this.agent('https', () => new HttpsAgent(POOL));
    return httpsRequest(peer, { ...options, agent, ...this.tls });
  }

  private async tunnel(proxy: URL): Promise<HttpAgent> {
    const { HttpsProxyAgent } = await import('https-proxy-agent');
    return this.agent(
      proxy.href,
      () => new HttpsProxyAgent(proxy, { keepAlive: true, ca: this.tls?.ca, ...connectOptions(proxy) }),
    );
  }

  private agent(name: string, create: () => HttpAgent): HttpAgent {
    const agent = this.agents.get(name) ?? create();
    this.agents.set(name, agent);
    return agent;
  }
}
