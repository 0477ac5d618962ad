import type { JsonPath } from '@mcp-inspect/json/path';
import { asObject, asString, type PlainObject } from '@mcp-inspect/json/plain';
import type { Message } from '@mcp-inspect/protocol/message';

export interface ServerQuestion {
  method: string;
  params: PlainObject;
  path: JsonPath;
}

const NONE: ServerQuestion[] = [];

/** What a server asks of the client in a message: as a request or, since 2026-07-28, inside a result. */
export function questionsIn({ kind, method = '', params, result }: Message): ServerQuestion[] {
  if (kind === 'request') return [{ method, params, path: [] }];
  const { inputRequests } = asObject(result);
  if (!inputRequests) return NONE;
  return Object.entries(asObject(inputRequests)).map(([key, request]) => ({
    method: asString(asObject(request).method) ?? '',
    params: asObject(asObject(request).params),
    path: ['result', 'inputRequests', key],
  }));
}
