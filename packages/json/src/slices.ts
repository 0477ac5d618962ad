// Reads parts of valid JSON as their exact text: every digit, every repeated key, in order.
import type { JsonPath } from './path.ts';
import { endOfValue, skipSpace } from './scan.ts';

export type JsonType = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';
export type Member = readonly [key: string, valueText: string];

const TYPE_BY_FIRST_CHARACTER: Record<string, JsonType> = {
  '{': 'object',
  '[': 'array',
  '"': 'string',
  t: 'boolean',
  f: 'boolean',
  n: 'null',
};

export function typeOf(text: string): JsonType {
  return TYPE_BY_FIRST_CHARACTER[text.charAt(skipSpace(text, 0))] ?? 'number';
}

const firstPartStart = (text: string) => skipSpace(text, skipSpace(text, 0) + 1);
const isPartStart = (text: string, at: number) => at < text.length && text[at] !== '}' && text[at] !== ']';

/** The start of the key or value after the one that ends at `end`. */
function nextPartStart(text: string, end: number): number {
  const at = skipSpace(text, end);
  return text[at] === ',' || text[at] === ':' ? skipSpace(text, at + 1) : at;
}

/** The keys and values between the outer brackets, one after the other. */
function* partsOf(text: string): Generator<string> {
  for (let at = firstPartStart(text), end = 0; isPartStart(text, at); at = nextPartStart(text, end)) {
    end = endOfValue(text, at);
    yield text.slice(at, end);
  }
}

/** As `partsOf`, but all at once, which is several times as fast. */
function allPartsOf(text: string): string[] {
  const parts = [];
  for (let at = firstPartStart(text), end = 0; isPartStart(text, at); at = nextPartStart(text, end)) {
    end = endOfValue(text, at);
    parts.push(text.slice(at, end));
  }
  return parts;
}

/** An array's items; none for any other value. */
export function* eachItem(text: string): Generator<string> {
  if (typeOf(text) === 'array') yield* partsOf(text);
}

/** An object's members; none for any other value. */
export function* eachMember(text: string): Generator<Member> {
  if (typeOf(text) !== 'object') return;
  let key: string | undefined;
  for (const part of partsOf(text)) {
    if (key === undefined) {
      key = JSON.parse(part) as string;
    } else {
      yield [key, part];
      key = undefined;
    }
  }
}

export const itemsOf = (text: string | undefined): string[] =>
  text && typeOf(text) === 'array' ? allPartsOf(text) : [];

export function membersOf(text: string | undefined): Member[] {
  const parts = text && typeOf(text) === 'object' ? allPartsOf(text) : [];
  const members: Member[] = [];
  for (let at = 1; at < parts.length; at += 2) members.push([JSON.parse(parts[at - 1] as string), parts[at] as string]);
  return members;
}

/** Decodes only the keys that have escapes. */
function lastValueOf(object: string, key: string): string | undefined {
  const parts = typeOf(object) === 'object' ? allPartsOf(object) : [];
  let value: string | undefined;
  for (let at = 1; at < parts.length; at += 2) {
    const quoted = parts[at - 1] as string;
    if ((quoted.includes('\\') ? JSON.parse(quoted) : quoted.slice(1, -1)) === key) value = parts[at];
  }
  return value;
}

/** The text at a path. If a key is repeated it takes the last, as JSON.parse does. */
export function sliceAt(text: string | undefined, path: JsonPath): string | undefined {
  let current = text;
  for (const step of path) {
    if (current === undefined) return undefined;
    current = typeOf(current) === 'array' ? itemsOf(current)[Number(step)] : lastValueOf(current, String(step));
  }
  return current;
}

/** The decoded string at a path, if a string is there. */
export function stringAt(text: string | undefined, path: JsonPath): string | undefined {
  const slice = sliceAt(text, path);
  return slice !== undefined && typeOf(slice) === 'string' ? (JSON.parse(slice) as string) : undefined;
}
