// Compares an expected JSON value with an actual one, which may have extra members and items.
import type { JsonPath } from '@mcp-inspect/json';
import { isSameJson, itemsOf, membersOf, stringAt, typeOf } from '@mcp-inspect/json';
import { unwrapJsonText } from './reply.ts';

export interface Difference {
  path: JsonPath;
  expected: string;
  /** Undefined if there is no value at `path`. */
  actual?: string;
}

export function isSameScalar(one: string, other: string): boolean {
  if (typeOf(one) !== typeOf(other)) return false;
  if (typeOf(one) === 'number') return isSameJson(one, other);
  return typeOf(one) === 'string' ? stringAt(one, []) === stringAt(other, []) : one === other;
}

/** The expected items must appear in the same order. Other items may come between them. */
function itemDifferences(expected: string[], actual: string[], path: JsonPath): Difference[] {
  let next = 0;
  return expected.flatMap((item) => {
    const found = actual.findIndex((each, at) => at >= next && differences(item, each).length === 0);
    const at = found < 0 ? next : found;
    next = at + 1;
    return found < 0 ? differences(item, actual[at], [...path, at]) : [];
  });
}

/** Where two values first differ, if they do. Unlike in `differences`, nothing may be extra. The order of keys is free. */
export function firstInequality(
  expected: string | undefined,
  given: string | undefined,
  path: JsonPath = [],
): JsonPath | undefined {
  if (expected === undefined || given === undefined) return path;
  const type = typeOf(expected);
  if (type !== 'object' && type !== 'array') return isSameScalar(expected, given) ? undefined : path;
  const actual = unwrapJsonText(given);
  if (typeOf(actual) !== type) return path;
  const partsOf = (json: string) =>
    new Map<string | number, string>(type === 'array' ? itemsOf(json).entries() : membersOf(json));
  const [wanted, found] = [partsOf(expected), partsOf(actual)];
  for (const step of new Set([...wanted.keys(), ...found.keys()])) {
    const inner = firstInequality(wanted.get(step), found.get(step), [...path, step]);
    if (inner) return inner;
  }
  return undefined;
}

export function differences(expected: string, given: string | undefined, path: JsonPath = []): Difference[] {
  const type = typeOf(expected);
  const actual = given !== undefined && (type === 'object' || type === 'array') ? unwrapJsonText(given) : given;
  const whole = [{ path, expected, actual }];
  if (actual === undefined || typeOf(actual) !== type) return whole;
  if (type === 'object') {
    const members = new Map(membersOf(actual));
    return membersOf(expected).flatMap(([key, value]) => differences(value, members.get(key), [...path, key]));
  }
  if (type !== 'array') return isSameScalar(expected, actual) ? [] : whole;
  const [expectedItems, items] = [itemsOf(expected), itemsOf(actual)];
  return expectedItems.length === 0 && items.length > 0 ? whole : itemDifferences(expectedItems, items, path);
}
