// Limits on numbers, compared by the values that they allow: for an integer, `> 0` is the same as `≥ 1`.
import { typeOf } from '@mcp-inspect/json';
import { type Difference, type Effect, effectOf, keywordDifference } from './difference.ts';
import { canonical, type Shape, textsOf } from './meaning.ts';

const INTEGER = /^-?\d+$/;
const MAX_EXPONENT = 1000;
const SIDES = [
  { closed: 'minimum', open: 'exclusiveMinimum', direction: 1 },
  { closed: 'maximum', open: 'exclusiveMaximum', direction: -1 },
];
type Side = (typeof SIDES)[number];

interface Bound {
  text: string;
  isOpen: boolean;
}

export function compareNumbers(one: string, other: string): number {
  const [left = 0, right = 0] = [one, other].map((text) => (INTEGER.test(text) ? BigInt(text) : Number(text)));
  return Number(left > right) - Number(left < right);
}

function decimalOf(text: string): { digits: bigint; exponent: number } {
  const [, whole = '0', fraction = '', exponent = '0'] = /^(-?\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

/** In decimal, so that 0.3 is a multiple of 0.1. */
export function isMultiple(value: string, factor: string): boolean {
  const [one, other] = [decimalOf(value), decimalOf(factor)];
  const shift = one.exponent - other.exponent;
  if (other.digits === 0n || !(Math.abs(shift) <= MAX_EXPONENT)) return value === factor;
  const scale = (by: number) => 10n ** BigInt(Math.max(by, 0));
  return (one.digits * scale(shift)) % (other.digits * scale(-shift)) === 0n;
}

/** Positive if `one` allows fewer values than `other`. */
function tightness(one: Bound | undefined, other: Bound | undefined, { direction }: Side): number {
  if (!one || !other) return Number(!other) - Number(!one);
  return direction * compareNumbers(one.text, other.text) || Number(one.isOpen) - Number(other.isOpen);
}

/** The nearest integer that the bound allows. */
function toInteger(bound: Bound, { direction }: Side): Bound {
  const number = Number(bound.text);
  if (!Number.isFinite(number)) return bound;
  const rounded = INTEGER.test(bound.text) ? BigInt(bound.text) : BigInt(direction * Math.ceil(direction * number));
  const step = bound.isOpen && Number.isInteger(number) ? direction : 0;
  return { text: String(rounded + BigInt(step)), isOpen: false };
}

function boundOf({ parts }: Shape, side: Side, isInteger: boolean): Bound | undefined {
  return parts
    .flatMap((part) => [
      // In draft-04, the exclusive keyword is a boolean that modifies `minimum` or `maximum`.
      { text: part.get(side.closed) ?? 'null', isOpen: part.get(side.open) === 'true' },
      { text: part.get(side.open) ?? 'null', isOpen: true },
    ])
    .filter(({ text }) => typeOf(text) === 'number')
    .map((bound) => (isInteger ? toInteger(bound, side) : bound))
    .sort((one, other) => tightness(other, one, side))[0];
}

export function compareNumberLimits(before: Shape, after: Shape): Difference[] {
  // A change between integer and number is a change of type. Here, compare only values that both types allow.
  const isInteger = [before, after].some(({ type }) => type === 'integer');

  function changed(keyword: string, effect: Effect): Difference[] {
    const [old, now] = [before, after].map(({ parts }) =>
      [...new Set(textsOf(parts, keyword).map((text) => canonical(text)))].sort(),
    );
    const show = (texts: string[] = []) => (texts.length > 1 ? `[${texts.join(',')}]` : texts[0]);
    return show(old) === show(now) ? [] : [keywordDifference(effect, keyword, show(old), show(now))];
  }

  const bounds = SIDES.flatMap((side) => {
    const tightening = tightness(boundOf(after, side, isInteger), boundOf(before, side, isInteger), side);
    return [side.closed, side.open].flatMap((keyword) => changed(keyword, effectOf(tightening > 0, tightening < 0)));
  });
  const factorsOf = ({ parts }: Shape) => [...textsOf(parts, 'multipleOf'), ...(isInteger ? ['1'] : [])];
  const hasStricterFactor = (one: Shape, other: Shape) =>
    factorsOf(one).some((factor) => !factorsOf(other).some((known) => isMultiple(known, factor)));
  return [
    ...bounds,
    ...changed('multipleOf', effectOf(hasStricterFactor(after, before), hasStricterFactor(before, after))),
  ];
}
