/**
 * A parsed object. Use it for routing, but never show or send it: JSON.parse rounds numbers and drops repeated keys.
 */
export type PlainObject = Record<string, unknown>;

export function isObject(value: unknown): value is PlainObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const isString = (value: unknown): value is string => typeof value === 'string';

export const asObject = (value: unknown): PlainObject => (isObject(value) ? value : {});
export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** A value as text for a message. `String` would throw on `{"toString":1}` and on deep arrays. */
export const asLabel = (value: unknown): string =>
  Array.isArray(value) ? '[…]' : isObject(value) ? '{…}' : String(value);

/** JSON.parse, with undefined for text that is not JSON. */
export function parsePlain(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
