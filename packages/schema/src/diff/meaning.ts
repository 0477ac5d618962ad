// Normalizes a schema by resolving references, unions and allOf, so that equivalent schemas compare as equal.
import { arrayText, compact, itemsOf, membersOf, objectText, stringAt, typeOf } from '@mcp-inspect/json';
import { alternativesOf, isFalseSchema } from '../alternatives.ts';
import type { Keywords, Resolver } from '../document.ts';

/** All values of one type, within the limits that `parts` set. */
export interface Shape {
  type: string;
  parts: Keywords[];
}

export interface NormalizedSchema {
  shapes: Shape[];
  /** Values that are listed one by one: each canonical text, with the text as written. */
  values: Map<string, string>;
  /** Every schema object that applies. */
  parts: Keywords[];
  /** Part of the schema could not be read. */
  isOpaque: boolean;
}

export const ANY = 'any';
const MAX_SORTED_DEPTH = 64;

/** The same for equal values, however they are spaced, escaped or ordered. No digit is lost. */
export function canonical(text: string, depth = 0): string {
  const type = typeOf(text);
  if (type === 'string') return JSON.stringify(JSON.parse(text));
  if (depth > MAX_SORTED_DEPTH) return compact(text);
  if (type === 'array') return arrayText(itemsOf(text).map((item) => canonical(item, depth + 1)));
  if (type !== 'object') return text.trim().replace(/\.0+$/, '');
  const members = [...new Map(membersOf(text))].sort(([one], [other]) => (one < other ? -1 : 1));
  return objectText(members.map(([key, value]) => [key, canonical(value, depth + 1)] as const));
}

export const textsOf = (parts: Keywords[], keyword: string): string[] =>
  parts.flatMap((part) => part.get(keyword) ?? []);

export const covers = (wide: string, narrow: string): boolean =>
  wide === narrow || wide === ANY || (wide === 'number' && narrow === 'integer');

export const typeOfValue = (text: string): string =>
  typeOf(text) === 'number' && Number.isInteger(Number(text)) ? 'integer' : typeOf(text);

function listedValues(parts: Keywords[], type: string): Map<string, string> | undefined {
  const implied = type === 'null' ? [['null']] : type === 'boolean' ? [['true', 'false']] : [];
  const lists = [...textsOf(parts, 'enum').map(itemsOf), ...textsOf(parts, 'const').map((text) => [text]), ...implied];
  const [first, ...others] = lists.map((list) => new Map(list.map((text) => [canonical(text), text])));
  const isShared = (key: string) => covers(type, typeOfValue(key)) && others.every((other) => other.has(key));
  return first && new Map([...first].filter(([key]) => isShared(key)));
}

/** Combines `schemas` as `allOf` does: a value must match all of them. */
export function normalizeSchema(schemas: readonly string[], resolve: Resolver): NormalizedSchema {
  const schema: NormalizedSchema = { shapes: [], values: new Map(), parts: [], isOpaque: false };
  for (const alternative of alternativesOf(schemas, resolve)) {
    const { parts, fault } = alternative;
    schema.parts.push(...parts);
    if (isFalseSchema(alternative)) continue;
    schema.isOpaque ||= fault !== undefined;
    const types = [ANY, ...textsOf(parts, 'type').flatMap((text) => stringAt(text, []) ?? [])];
    const type = types.find((narrow) => types.every((wide) => covers(wide, narrow)));
    if (type === undefined) continue;
    // `nullable: true` is how OpenAPI allows null. Our forms accept it too.
    if (textsOf(parts, 'nullable').includes('true')) schema.values.set('null', 'null');
    const values = listedValues(parts, type);
    if (!values) schema.shapes.push({ type, parts });
    for (const [key, text] of values ?? []) schema.values.set(key, text);
  }
  return schema;
}

/** Each property with the schemas that apply to it. */
export function propertiesOf({ parts }: Shape): Map<string, string[]> {
  const properties = new Map<string, string[]>();
  for (const [name, text] of textsOf(parts, 'properties').flatMap(membersOf))
    properties.set(name, [...(properties.get(name) ?? []), text]);
  return properties;
}

export const requiredOf = ({ parts }: Shape): Set<string> =>
  new Set(textsOf(parts, 'required').flatMap((list) => itemsOf(list).flatMap((text) => stringAt(text, []) ?? [])));

/** The schemas of a tuple's positions, in any draft's syntax, and those of all further items. */
export function itemSchemasOf({ parts }: Shape): { fixed: string[]; rest: string[] } {
  const items = textsOf(parts, 'items');
  const oldTuple = items.find((text) => typeOf(text) === 'array');
  const fixed = itemsOf(textsOf(parts, 'prefixItems')[0] ?? oldTuple);
  return { fixed, rest: oldTuple ? textsOf(parts, 'additionalItems') : items };
}

/** For example, "string | null". */
export function describeType({ shapes, values }: NormalizedSchema): string {
  const types = new Set([...shapes.map(({ type }) => type), ...[...values.keys()].map(typeOfValue)]);
  return [...types].sort((one, other) => Number(one === 'null') - Number(other === 'null')).join(' | ') || 'never';
}
