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

/** The keys and values between the outer brackets, one after the other. */
function* partsOf(text: string): Generator<string> {
  let at = skipSpace(text, skipSpace(text, 0) + 1);
  while (at < text.length && text[at] !== '}' && text[at] !== ']') {
    const end = endOfValue(text, at);
    yield text.slice(at, end);
    at = skipSpace(text, end);
    if (text[at] === ',' || text[at] === ':') at = skipSpace(text, at + 1);
  }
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

export const itemsOf = (text: string | undefined): string[] => (text ? [...eachItem(text)] : []);
export const membersOf = (text: string | undefined): Member[] => (text ? [...eachMember(text)] : []);

/** The text at a path. If a key is repeated it takes the last, as JSON.parse does. */
export function sliceAt(text: string | undefined, path: JsonPath): string | undefined {
  let current = text;
  for (const step of path) {
    if (current === undefined) return undefined;
    current =
      typeOf(current) === 'array'
        ? itemsOf(current)[Number(step)]
        : membersOf(current).findLast(([key]) => key === String(step))?.[1];
  }
  return current;
}

/** The decoded string at a path, if a string is there. */
export function stringAt(text: string | undefined, path: JsonPath): string | undefined {
  const slice = sliceAt(text, path);
  return slice !== undefined && typeOf(slice) === 'string' ? (JSON.parse(slice) as string) : undefined;
}
