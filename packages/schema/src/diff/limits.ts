// The keywords that hold no schema to descend into: bounds, patterns and annotations.
import { arrayText, typeOf } from '@mcp-inspect/json';
import type { Keywords } from '../document.ts';
import { type Difference, effectOf, keywordDifference } from './difference.ts';
import { ANY, canonical, covers, type Shape, textsOf, typeOfValue } from './meaning.ts';
import { compareNumberLimits, compareNumbers, isMultiple } from './numbers.ts';

/** For each keyword: the type that it limits, and 1 for a lower bound or -1 for an upper bound. */
const BOUNDS: Record<string, [type: string, direction: 1 | -1]> = {
  minimum: ['number', 1],
  exclusiveMinimum: ['number', 1],
  maximum: ['number', -1],
  exclusiveMaximum: ['number', -1],
  minLength: ['string', 1],
  maxLength: ['string', -1],
  minItems: ['array', 1],
  maxItems: ['array', -1],
  minProperties: ['object', 1],
  maxProperties: ['object', -1],
};

/** Keywords for which it cannot be decided whether a new value is looser or stricter. */
export const CONDITIONS = `pattern format uniqueItems not if then else contains minContains maxContains
  patternProperties dependentRequired dependentSchemas dependencies unevaluatedProperties
  unevaluatedItems`.split(/\s+/);

const STRUCTURE = `type nullable enum const properties required additionalProperties items prefixItems additionalItems
  propertyNames allOf anyOf oneOf $ref $defs definitions`.split(/\s+/);

const READ_ELSEWHERE = new Set([...Object.keys(BOUNDS), 'multipleOf', ...CONDITIONS, ...STRUCTURE]);

function tightest({ parts }: Shape, keyword: string, direction: number): string | undefined {
  // A minimum count of 0 limits nothing.
  const isLimit = (text: string) => typeOf(text) === 'number' && !(/^min[A-Z]/.test(keyword) && Number(text) === 0);
  return textsOf(parts, keyword)
    .filter(isLimit)
    .sort((one, other) => direction * compareNumbers(other, one))[0];
}

function compareKeyword(keyword: string, before: string[], after: string[], isCondition: boolean): Difference[] {
  const [old, now] = [before, after].map((texts) => new Map(texts.map((text) => [canonical(text), text])));
  const missing = (from = new Map<string, string>(), other = from) => [...from].filter(([key]) => !other.has(key));
  const [lost, gained] = [missing(old, now), missing(now, old)].map((entries) =>
    entries.length > 1 ? arrayText(entries.map(([, text]) => text)) : entries[0]?.[1],
  );
  if (lost === undefined && gained === undefined) return [];
  const effect = isCondition ? effectOf(gained !== undefined, lost !== undefined) : 'none';
  return [keywordDifference(effect, keyword, lost, gained)];
}

export function compareLimits(before: Shape, after: Shape): Difference[] {
  const mayBe = (type: string) => [before, after].every((shape) => shape.type === ANY || covers(type, shape.type));
  const bounds = Object.entries(BOUNDS).flatMap(([keyword, [type, direction]]) => {
    if (type === 'number' || !mayBe(type)) return [];
    const [old, now] = [tightest(before, keyword, direction), tightest(after, keyword, direction)];
    const tightening = old && now ? direction * compareNumbers(now, old) : Number(!old) - Number(!now);
    return tightening === 0 ? [] : keywordDifference(tightening > 0 ? 'narrower' : 'wider', keyword, old, now);
  });
  const stated = ({ parts }: Shape, keyword: string) =>
    textsOf(parts, keyword).filter((text) => keyword !== 'uniqueItems' || text !== 'false');
  const conditions = CONDITIONS.flatMap((key) => compareKeyword(key, stated(before, key), stated(after, key), true));
  return [...(mayBe('number') ? compareNumberLimits(before, after) : []), ...bounds, ...conditions];
}

/** Descriptions, titles, defaults and whatever else does not decide what is valid. */
export function compareAnnotations(before: Keywords[], after: Keywords[]): Difference[] {
  const keywords = new Set([...before, ...after].flatMap((part) => [...part.keys()]));
  return [...keywords]
    .filter((keyword) => !READ_ELSEWHERE.has(keyword))
    .flatMap((keyword) => compareKeyword(keyword, textsOf(before, keyword), textsOf(after, keyword), false));
}

/** Judged by type and bounds. A pattern is never run: a server's pattern might never finish. */
export function accepts(shape: Shape, value: string): boolean {
  if (!covers(shape.type, typeOfValue(value))) return false;
  const factors = typeOf(value) === 'number' ? textsOf(shape.parts, 'multipleOf') : [];
  if (!factors.every((factor) => isMultiple(value, factor))) return false;
  const measure = typeOf(value) === 'string' ? String([...(JSON.parse(value) as string)].length) : value;
  return Object.entries(BOUNDS).every(([keyword, [type, direction]]) => {
    const bound = type === typeOf(value) ? tightest(shape, keyword, direction) : undefined;
    const margin = bound === undefined ? 1 : direction * compareNumbers(measure, bound);
    return keyword.startsWith('exclusive') ? margin > 0 : margin >= 0;
  });
}
