// Compares valid JSON by value, without rounding a number.
import { itemsOf, membersOf, typeOf } from './slices.ts';

/** Deeper values are equal only if their text is. */
const MAX_DEPTH = 64;

/** A number as sign × 0.digits × 10^exponent. */
export interface Decimal {
  sign: number;
  exponent: bigint;
  digits: string;
}

export function toDecimal(text: string): Decimal {
  const [, minus, whole = '', fraction = '', power = '0'] = /(-)?(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?/i.exec(text) ?? [];
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return { sign: 0, exponent: 0n, digits: '' };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  return {
    sign: minus ? -1 : 1,
    exponent: BigInt(power) + BigInt(whole.length - first),
    digits: all.slice(first, end),
  };
}

const order = <Value>(a: Value, b: Value) => Number(a > b) - Number(a < b);

export const compareDecimals = (a: Decimal, b: Decimal): number =>
  order(a.sign, b.sign) || a.sign * (order(a.exponent, b.exponent) || order(a.digits, b.digits)) || 0;

/** Spacing, escapes, the order of keys and the spelling of a number do not count. A repeated key does. */
export function isSameJson(a: string, b: string, depth = 0): boolean {
  if (a === b) return true;
  const type = typeOf(a);
  if (type !== typeOf(b) || depth > MAX_DEPTH) return false;
  if (type === 'number') return compareDecimals(toDecimal(a), toDecimal(b)) === 0;
  if (type !== 'array' && type !== 'object') return JSON.parse(a) === JSON.parse(b);
  const partsOf = (text: string) =>
    type === 'array' ? [...itemsOf(text).entries()] : membersOf(text).sort(([one], [other]) => order(one, other));
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  return (
    ours.length === theirs.length &&
    ours.every(([key, value], at) => key === theirs[at]?.[0] && isSameJson(value, theirs[at][1], depth + 1))
  );
}
