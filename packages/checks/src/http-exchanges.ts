import type { EventOf } from '@mcp-inspect/trace';
import type { Watcher } from './rule.ts';

const MAX_OPEN_REQUESTS = 1000;

/** Hooks that call `review` with each HTTP response and its request. The requests of a sign-in are left out. */
export function eachHttpResponse(
  review: (request: EventOf<'http-request'>, response: EventOf<'http-response'>) => void,
): Watcher {
  const open = new Map<number, EventOf<'http-request'>>();
  return {
    'http-request'(request) {
      if (!request.auth) open.set(request.seq, request);
      if (open.size > MAX_OPEN_REQUESTS) open.delete(open.keys().next().value as number);
    },
    'http-response'(response) {
      const request = open.get(response.request);
      open.delete(response.request);
      if (request) review(request, response);
    },
  };
}
