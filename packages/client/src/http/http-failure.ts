import type { Failure } from '@mcp-inspect/protocol/failure';

export class HttpFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function toFailure(error: unknown, url: URL, proxy?: URL): Failure {
  if (error instanceof HttpFailure) return error.failure;
  // A host with several addresses fails with one error for each.
  const { code, message, syscall } = (
    error instanceof AggregateError ? error.errors[0] : error
  ) as NodeJS.ErrnoException;
  if (proxy && (syscall === 'connect' || syscall === 'getaddrinfo')) {
    return { kind: 'network', code: 'EPROXY', message: `Cannot reach the proxy ${proxy.host}: ${message}.` };
  }
  const way = proxy ? ` through the proxy ${proxy.host}` : '';
  return { kind: 'network', code, message: `The connection to ${url.host}${way} failed: ${message.trim()}` };
}
