// What a call got back, and the ways to read it.
import { compact } from '@mcp-inspect/json/format';
import { fromPointer } from '@mcp-inspect/json/path';
import { isObject, parsePlain } from '@mcp-inspect/json/plain';
import { sliceAt, stringAt, typeOf } from '@mcp-inspect/json/slices';
import type { Failure } from '@mcp-inspect/protocol/failure';
import { modelContent } from '@mcp-inspect/protocol/model-text';
import type { Status } from '@mcp-inspect/protocol/verdict';

export interface Reply {
  status: Status;
  /** The exact result, or with the status `error` the JSON-RPC error. */
  value?: string;
  /** Why there is no value, or what is invalid about it. */
  trouble?: string;
}

export interface Attempt {
  reply: Reply;
  failure?: Failure;
  seq: number;
  durationMs: number;
}

/** Many servers answer with JSON inside a text block; pointers and matches go on into it. */
export function opened(json: string): string {
  const text = stringAt(json, []);
  const inner = text === undefined ? undefined : parsePlain(text);
  return text !== undefined && (isObject(inner) || Array.isArray(inner)) ? compact(text) : json;
}

export function valueAtPointer(json: string, pointer: string): string | undefined {
  return fromPointer(pointer).reduce<string | undefined>((value, step) => {
    const container = value && opened(value);
    if (container && typeOf(container) === 'array' && !/^(0|[1-9]\d*)$/.test(step)) return undefined;
    return sliceAt(container, [step]);
  }, json);
}

/** The text that a model would read: an error's message, or a result's text blocks. */
export function textsOf({ status, value }: Reply): string[] {
  if (status === 'error') return [stringAt(value, ['message']) ?? ''];
  return modelContent(parsePlain(value ?? '')).texts;
}

export function describeReply(reply: Reply): string {
  if (reply.trouble) return reply.status === 'invalid' ? `an invalid reply: ${reply.trouble}` : reply.trouble;
  const text = textsOf(reply).join('\n');
  if (reply.status === 'error') return `error ${sliceAt(reply.value, ['code'])}: ${text}`;
  if (reply.status === 'cancelled') return 'a cancelled task';
  return `${reply.status === 'ok' ? 'success' : 'a tool error'}${text && `: ${text}`}`;
}
