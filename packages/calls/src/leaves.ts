import type { JsonPath } from '@mcp-inspect/json';
import { eachMember, itemsOf, typeOf } from '@mcp-inspect/json';

/** One value of the params or the result. `chosen` is our suggestion, which the user may change. */
export interface Leaf {
  path: JsonPath;
  /** Exact JSON. */
  value: string;
  chosen: boolean;
}

/** A leaf with the name to use for it in a `${name}` reference. */
export type NamedLeaf = Leaf & { name: string };

const LIMITS = { depth: 6, items: 3, value: 200 };

export const keyOf = (path: JsonPath) => path.findLast((step) => typeof step === 'string') ?? '';

/** Yields the scalar values in the JSON. Skips long or deeply nested values, and all but the first items of an array. */
export function* leavesOf(json: string, path: JsonPath, depth = 0): Generator<Omit<Leaf, 'chosen'>> {
  const type = typeOf(json);
  if (type !== 'object' && type !== 'array') {
    if (json.length <= LIMITS.value) yield { path, value: json };
  } else if (depth < LIMITS.depth) {
    const parts = type === 'array' ? itemsOf(json).slice(0, LIMITS.items).entries() : eachMember(json);
    for (const [step, value] of parts) yield* leavesOf(value, [...path, step], depth + 1);
  }
}

export function uniqueName(baseName: string, isTaken: (name: string) => boolean, separator: string): string {
  let name = baseName;
  for (let count = 2; isTaken(name); count++) name = `${baseName}${separator}${count}`;
  return name;
}
