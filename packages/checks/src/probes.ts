// Invalid requests that `check` sends to test error handling. Rules recognize them by value, so they work in traces too.

import { asObject } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import { UNKNOWN_METHOD } from '@mcp-inspect/protocol';
import type { Placement } from '@mcp-inspect/trace';

export const PROBE = {
  method: UNKNOWN_METHOD,
  uri: 'mcp-inspect://no-such-resource',
  cursor: 'mcp-inspect-no-such-cursor',
} as const;

/** The values of `Origin` that `check` tries. They are only headers: nothing is sent to these addresses. */
export const PROBE_ORIGINS = { foreign: 'https://mcp-inspect.invalid', local: 'http://localhost:6274' } as const;

/** The params of a request that is sent only for its `Origin`, and that a server may refuse in any way. */
export const ORIGIN_PROBE = { _meta: { 'mcp-inspect/probe': 'origin' } };

export const isOriginProbe = ({ params }: Message): boolean => asObject(params._meta)['mcp-inspect/probe'] === 'origin';

export function probeOf({ method, params }: Message): keyof typeof PROBE | undefined {
  if (method === PROBE.method) return 'method';
  if (params.uri === PROBE.uri) return 'uri';
  return params.cursor === PROBE.cursor ? 'cursor' : undefined;
}

/** Most servers ignore a bad cursor and send the list again. Its problems must not be reported twice. */
export const answersBadCursor = ({ request }: Placement): boolean => request?.message.params.cursor === PROBE.cursor;
