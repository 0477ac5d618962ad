import type { Translatable } from '@mcp-inspect/i18n';
import {
  asArray,
  asLabel,
  asObject,
  asString,
  isObject,
  itemsOf,
  type PlainObject,
  parsePlain,
  sliceAt,
} from '@mcp-inspect/json';
import { FAULTS, idMismatchFault, idTypeFault, resultTypeFault } from './message-faults.ts';
import { INVALID_PARAMS, META, METHOD_NOT_FOUND } from './spec.ts';

export type Side = 'client' | 'server';

export const otherSide = (side: Side): Side => (side === 'client' ? 'server' : 'client');

/** One JSON-RPC message. The parsed members are for routing; `text` is what may be shown or sent on. */
export interface Message {
  kind: 'request' | 'notification' | 'response' | 'unreadable';
  text: string;
  /** Its index in a batch. */
  member?: number;
  /** As JSON text, so that `1` and `"1"` differ. */
  id?: string;
  method?: string;
  params: PlainObject;
  result?: unknown;
  error?: unknown;
  /** How it breaks JSON-RPC. */
  fault?: Translatable;
}

const NO_PARAMS: PlainObject = Object.freeze({});

function responseFault(value: PlainObject): Translatable | undefined {
  if ('result' in value && 'error' in value) return FAULTS.resultAndError;
  if ('result' in value) return isObject(value.result) ? undefined : resultTypeFault(value.result);
  if (!('error' in value)) return FAULTS.noBody;
  const { code, message } = asObject(value.error);
  return Number.isInteger(code) && typeof message === 'string' ? undefined : FAULTS.badError;
}

function callFault(value: PlainObject): Translatable | undefined {
  if (typeof value.method !== 'string') return FAULTS.badMethod;
  if ('id' in value && typeof value.id !== 'string' && !Number.isInteger(value.id)) return idTypeFault(value.id);
  return 'params' in value && !isObject(value.params) ? FAULTS.badParams : undefined;
}

function idText(id: unknown, text: string): string | undefined {
  if (id === undefined) return undefined;
  return typeof id === 'string' || Number.isSafeInteger(id) ? JSON.stringify(id) : sliceAt(text, ['id']);
}

function toMessage(value: unknown, text: string, member?: number): Message {
  if (!isObject(value)) return { kind: 'unreadable', text, member, params: NO_PARAMS, fault: FAULTS.notObject };
  const id = idText(value.id, text);
  const isCall = 'method' in value;
  const versionFault = value.jsonrpc === '2.0' ? undefined : FAULTS.noVersion;
  return {
    kind: isCall ? (id === undefined ? 'notification' : 'request') : 'response',
    text,
    member,
    id,
    method: asString(value.method),
    params: isObject(value.params) ? value.params : NO_PARAMS,
    result: value.result,
    error: value.error,
    fault: versionFault ?? (isCall ? callFault(value) : responseFault(value)),
  };
}

/** A reply that is broken JSON (Python's NaN, a GBK byte read as a backslash) still ends its call. */
function brokenMessage(text: string): Message {
  const ends = text.length > 400 ? `${text.slice(0, 200)} ${text.slice(-200)}` : text;
  const id = /"method"/.test(ends) ? undefined : /"id"\s*:\s*(\d+|"[^"\\]*")/.exec(ends)?.[1];
  return { kind: id ? 'response' : 'unreadable', text, id, params: NO_PARAMS, fault: FAULTS.notJson };
}

/** The messages in a frame. Never throws, and always returns at least one. */
export function readFrame(text: string, value: unknown = parsePlain(text)): Message[] {
  if (value === undefined) return [brokenMessage(text)];
  if (!Array.isArray(value) || value.length === 0) return [toMessage(value, text)];
  return itemsOf(text).map((item, member) => toMessage(value[member], item, member));
}

/** True for JSON-RPC, even if invalid. False for other JSON, such as a structured log line. */
export function looksLikeFrame(value: unknown): boolean {
  const isMessage = (item: unknown) =>
    isObject(item) &&
    ('jsonrpc' in item || ('id' in item && ('result' in item || 'error' in item || 'method' in item)));
  return Array.isArray(value) ? value.some(isMessage) : isMessage(value);
}

/** The tool, prompt or resource that a message is about. */
export const subjectOf = ({ params }: Message): string | undefined => asString(params.name) ?? asString(params.uri);

/** The revision in a request's `_meta`. Every request has one since 2026-07-28. */
export const statedRevision = ({ params }: Message): string | undefined =>
  asString(asObject(params._meta)[META.protocolVersion]);

/** The supported revisions that a server lists when it refuses the requested one. */
export const revisionsInError = (reply: Message | undefined): string[] =>
  asArray(asObject(asObject(reply?.error).data).supported).map(asLabel);

/** The key under which an id or a progress token found in params is looked up. */
export const idKey = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? JSON.stringify(value) : undefined;

export const progressTokenOf = ({ params }: Message): string | undefined => idKey(asObject(params._meta).progressToken);

/** `"1"` for `1` and `1` for `"1"`: some servers change the type of the id in a reply. */
export const idWithOtherType = (id: string): string => (id.startsWith('"') ? id.slice(1, -1) : `"${id}"`);

/** A reply whose id has the wrong type still ends its request, but as a faulty one. */
export function withIdFault(reply: Message, requestId: string | undefined): Message {
  if (reply.fault || reply.id === undefined || requestId !== idWithOtherType(reply.id)) return reply;
  return { ...reply, fault: idMismatchFault(reply.id, requestId) };
}

/**
 * Whether this is an "unknown method, tool or resource" error. Some servers send it with HTTP 404, which otherwise
 * means that the session has ended.
 */
export function isNotFoundReply(value: unknown): boolean {
  const { code, message } = asObject(asObject(value).error);
  return [METHOD_NOT_FOUND, INVALID_PARAMS, -32002].includes(code as number) && !/session/i.test(String(message));
}
