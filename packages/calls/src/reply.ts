// A call's reply, and helpers that read it.
import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { compact, fromPointer, isObject, parsePlain, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import type { Failure, Status } from '@mcp-inspect/protocol';
import { modelTexts } from '@mcp-inspect/protocol';

export interface Reply {
  status: Status;
  /** The exact JSON of the result. If the status is `error`, the JSON-RPC error instead. */
  value?: string;
  /** Why there is no value, or what is invalid about it. */
  problem?: Translatable;
}

export interface Attempt {
  reply: Reply;
  failure?: Failure;
  seq: number;
  durationMs: number;
}

export const SUCCESS = msg('reply.success', 'success');
export const TOOL_ERROR = msg('reply.tool-error', 'a tool error');

/** Where a tool's or a resource's first text is. */
export const TEXT_PATHS = [
  ['content', 0, 'text'],
  ['contents', 0, 'text'],
];

/** Many servers answer with JSON inside a text block; pointers and matches look inside that JSON too. */
export function unwrapJsonText(json: string): string {
  const text = stringAt(json, []);
  const inner = text === undefined ? undefined : parsePlain(text);
  return text !== undefined && (isObject(inner) || Array.isArray(inner)) ? compact(text) : json;
}

export function valueAtPointer(json: string, pointer: string): string | undefined {
  return fromPointer(pointer).reduce<string | undefined>((value, step) => {
    const container = value && unwrapJsonText(value);
    if (container && typeOf(container) === 'array' && !/^(0|[1-9]\d*)$/.test(step)) return undefined;
    return sliceAt(container, [step]);
  }, json);
}

/** The text that a model would read: an error's message, or a result's text blocks. */
export function textsOf({ status, value }: Reply): string[] {
  if (status === 'error') return [stringAt(value, ['message']) ?? ''];
  return modelTexts(parsePlain(value ?? ''));
}

export function describeReply(reply: Reply): Translatable {
  const { status, problem } = reply;
  if (problem)
    return status === 'invalid' ? msg('reply.invalid', 'an invalid reply: {reason}', { reason: problem }) : problem;
  const text = textsOf(reply).join('\n');
  if (status === 'error')
    return msg('reply.error', 'error {code}: {text}', { code: sliceAt(reply.value, ['code']) ?? '', text });
  if (status === 'cancelled') return msg('reply.cancelled', 'a cancelled task');
  if (status === 'ok') return text ? msg('reply.success-with-text', 'success: {text}', { text }) : SUCCESS;
  return text ? msg('reply.tool-error-with-text', 'a tool error: {text}', { text }) : TOOL_ERROR;
}

/** Masks or shortens a message with `edit`. A changed message loses its parameters, which hold the unedited text. */
export function editText(text: Translatable, edit: (english: string) => string): Translatable {
  const edited = edit(text.english);
  return edited === text.english ? text : verbatim(edited);
}
