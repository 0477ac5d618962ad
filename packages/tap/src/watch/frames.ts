// The frames that a watching tap writes or changes. They are joined as text, so no number is rounded.
import { arrayText, objectText, sliceAt, stringAt, withMember } from '@mcp-inspect/json';
import { INTERNAL_ERROR, idKey, META, type Message } from '@mcp-inspect/protocol';

export const CANCELLED = 'notifications/cancelled';

const VERSION = '"2.0"';

export const requestText = (id: string, method: string, params?: string): string =>
  objectText({ jsonrpc: VERSION, id, method: JSON.stringify(method), params });

export const notificationText = (method: string, params?: string): string =>
  objectText({ jsonrpc: VERSION, method: JSON.stringify(method), params });

export const resultText = (id: string | undefined, result: object): string =>
  objectText({ jsonrpc: VERSION, id, result: JSON.stringify(result) });

export const errorReplyText = (id: string | undefined, message: string): string =>
  objectText({ jsonrpc: VERSION, id, error: JSON.stringify({ code: INTERNAL_ERROR, message }) });

/** The `_meta` of a notification on the `subscriptions/listen` stream with this id. */
export const streamMeta = (id: string): string => objectText({ [META.subscriptionId]: id });

export const paramsOf = ({ text }: Message): string | undefined => sliceAt(text, ['params']);

/** An id among the params, in the form of `Message.id`: JSON libraries differ in what they escape. */
export function idInParams({ text }: Message, path: string[]): string | undefined {
  const id = sliceAt(text, ['params', ...path]);
  return idKey(stringAt(id, [])) ?? id;
}

export const cancelledIdOf = (message: Message): string | undefined =>
  message.method === CANCELLED ? idInParams(message, ['requestId']) : undefined;

/** Sets the value at `path`, and leaves the rest of the text as it is. */
export function withValueAt(text: string | undefined, [key, ...rest]: string[], value: string): string {
  return key === undefined ? value : withMember(text, key, withValueAt(sliceAt(text, [key]), rest, value));
}

/**
 * Applies `change` to each message of a frame, where undefined removes the message. Returns `text` itself if nothing
 * changed, and undefined if nothing is left.
 */
export function changeFrame(
  text: string,
  messages: Message[],
  change: (message: Message) => string | undefined,
): string | undefined {
  const changed = messages.map(change);
  if (changed.every((each, index) => each === messages[index]?.text)) return text;
  const kept = changed.filter((each) => each !== undefined);
  return messages[0]?.member === undefined || kept.length === 0 ? kept[0] : arrayText(kept);
}

/** Our ids are numbers that fit in 32 bits, which every SDK takes, and are far above any counter of a host or server. */
let lastId = 2_000_000_000;
export const nextOwnId = (): string => String(++lastId);
