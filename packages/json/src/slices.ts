// Reads parts of valid JSON as their exact text: every digit, every repeated key, in order.
import type { JsonPath } from './path.ts';
import { endOfValue, skipSpace } from './scan.ts';

export type JsonType = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';
export type Member = readonly [key: string, valueText: string];

/** Where a value is in a text. */
export interface Range {
  start: number;
  end: number;
}

export function typeOf(text: string): JsonType {
  switch (text.charAt(skipSpace(text, 0))) {
    case '{':
      return 'object';
    case '[':
      return 'array';
    case '"':
      return 'string';
    case 't':
    case 'f':
      return 'boolean';
    case 'n':
      return 'null';
    default:
      return 'number';
  }
}

export const decodeKey = (quoted: string): string => (quoted.includes('\\') ? JSON.parse(quoted) : quoted.slice(1, -1));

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
      key = decodeKey(part);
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
  for (let at = 1; at < parts.length; at += 2) members.push([decodeKey(parts[at - 1] as string), parts[at] as string]);
  return members;
}

/** Where the last value of a key is. */
function rangeOfMember(object: string, key: string): Range | undefined {
  if (typeOf(object) !== 'object') return undefined;
  let range: Range | undefined;
  for (let at = firstPartStart(object), end = 0; isPartStart(object, at); at = nextPartStart(object, end)) {
    const keyEnd = endOfValue(object, at);
    const start = nextPartStart(object, keyEnd);
    if (!isPartStart(object, start)) break;
    end = endOfValue(object, start);
    if (keyEnd - at >= key.length + 2 && decodeKey(object.slice(at, keyEnd)) === key) range = { start, end };
  }
  return range;
}

function lastValueOf(object: string, key: string): string | undefined {
  const range = rangeOfMember(object, key);
  return range && object.slice(range.start, range.end);
}

/** Where the items are of the array that an object has under `key`. */
export function rangesOfItems(object: string, key: string): Range[] {
  const list = rangeOfMember(object, key);
  if (!list || object[list.start] !== '[') return [];
  const ranges: Range[] = [];
  for (let start = skipSpace(object, list.start + 1), end = 0; isPartStart(object, start); ) {
    end = endOfValue(object, start);
    ranges.push({ start, end });
    start = nextPartStart(object, end);
  }
  return ranges;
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
