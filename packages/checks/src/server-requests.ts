import type { JsonPath } from '@mcp-inspect/json';
import { asObject, asString, type PlainObject } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';

export interface ServerRequest {
  method: string;
  params: PlainObject;
  path: JsonPath;
}

const NONE: ServerRequest[] = [];

/** The server's requests in a message: the message itself or, since 2026-07-28, the `inputRequests` of a result. */
export function serverRequestsIn({ kind, method = '', params, result }: Message): ServerRequest[] {
  if (kind === 'request') return [{ method, params, path: [] }];
  const { inputRequests } = asObject(result);
  if (!inputRequests) return NONE;
  return Object.entries(asObject(inputRequests)).map(([key, request]) => ({
    method: asString(asObject(request).method) ?? '',
    params: asObject(asObject(request).params),
    path: ['result', 'inputRequests', key],
  }));
}
