import { msg, UserError } from '@mcp-inspect/i18n';
import type { Failure } from '@mcp-inspect/protocol';
import { createFailure } from '@mcp-inspect/protocol';

export class HttpFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** The server had closed a kept-alive socket. It may or may not have read the request. */
export class StaleSocket extends HttpFailure {}

export function toFailure(error: unknown, url: URL, proxy?: URL): Failure {
  if (error instanceof HttpFailure) return error.failure;
  // A host with several addresses fails with one error for each.
  const { code, message, syscall } = (
    error instanceof AggregateError ? error.errors[0] : error
  ) as NodeJS.ErrnoException;
  if (proxy && (syscall === 'connect' || syscall === 'getaddrinfo')) {
    const text = msg('http.proxy-unreachable', 'Cannot reach the proxy {proxy}: {error}.', {
      proxy: proxy.host,
      error: message,
    });
    return createFailure('network', text, { code: 'EPROXY' });
  }
  const params = { host: url.host, error: error instanceof UserError ? error.text : message.trim() };
  const text = proxy
    ? msg('http.connection-failed-via-proxy', 'The connection to {host} through the proxy {proxy} failed: {error}', {
        ...params,
        proxy: proxy.host,
      })
    : msg('http.connection-failed', 'The connection to {host} failed: {error}', params);
  return createFailure('network', text, { code });
}

/** Over HTTP we cannot see the server's output, so a crash is only a guess. */
export function droppedCallFailure({ host }: URL): Failure {
  const cause = msg('http.dropped-call', 'The connection to {host} was closed before the reply came.', { host });
  const advice = msg(
    'http.dropped-call.advice',
    "Read the server's own log: the handler may have crashed. In Go, a panic in a handler has this effect.",
  );
  return createFailure('network', cause, { code: 'ECONNRESET', advice });
}
