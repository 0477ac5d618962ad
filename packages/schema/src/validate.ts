// Runs a server's regular expressions, which may never finish: call it only where it can be stopped, as in a worker.

import { type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { compact } from '@mcp-inspect/json/format';
import { fromPointer, type JsonPath } from '@mcp-inspect/json/path';
import { asObject, isObject } from '@mcp-inspect/json/plain';
import { nestingDepth } from '@mcp-inspect/json/scan';
import { itemsOf, sliceAt, stringAt } from '@mcp-inspect/json/slices';
import { MAX_NESTING } from '@mcp-inspect/json/syntax';
import { clip } from '@mcp-inspect/json/text';
import { type Resolver, resolverOf, usablePattern } from './document.ts';
import { unchecked, type Violation } from './violation.ts';

const MAX_VIOLATIONS = 100;
const shorten = (text: string) => clip(text, 120);
const listOf = (text: string) => (itemsOf(text).length > 0 ? itemsOf(text) : [text]).map(compact);

/** By keyword, from the keyword's exact text. Keywords that only wrap other errors have no entry. */
const MESSAGES: Record<string, (text: string) => string> = {
  type: (text) => `Must be of type ${listOf(text).join(' or ').replaceAll('"', '')}.`,
  const: (text) => `Must be ${shorten(compact(text))}.`,
  enum: (text) => `Must be one of ${shorten(listOf(text).join(', '))}.`,
  minimum: (text) => `Must be at least ${text}.`,
  maximum: (text) => `Must be at most ${text}.`,
  exclusiveMinimum: (text) => `Must be more than ${text}.`,
  exclusiveMaximum: (text) => `Must be less than ${text}.`,
  multipleOf: (text) => `Must be a multiple of ${text}.`,
  minLength: (text) => (text === '1' ? 'Must not be empty.' : `Must have at least ${text} characters.`),
  maxLength: (text) => `Must have at most ${text} characters.`,
  minItems: (text) => (text === '1' ? 'Must have an item.' : `Must have at least ${text} items.`),
  maxItems: (text) => `Must have at most ${text} items.`,
  minProperties: (text) => `Must have at least ${text} properties.`,
  maxProperties: (text) => `Must have at most ${text} properties.`,
  pattern: (text) => `Must match ${shorten(stringAt(text, []) ?? text)}`,
  format: (text) => `Is not a valid ${stringAt(text, [])}.`,
  uniqueItems: () => 'Must not repeat an item.',
  contains: () => 'Lacks an item that the schema asks for.',
  minContains: (text) => `Must have at least ${text} items of the kind that the schema asks for.`,
  maxContains: (text) => `Must have at most ${text} items of the kind that the schema asks for.`,
  not: () => 'Is ruled out by the schema.',
  anyOf: () => 'Matches none of the allowed alternatives.',
  oneOf: () => 'Must match exactly one of the allowed alternatives.',
};

/** Without a prototype, a property named `constructor` is missing when it is missing. */
const bare = (_key: string, value: unknown) => (isObject(value) ? Object.setPrototypeOf(value, null) : value);

/** Leaves out what cannot be checked, so that the rest still is. */
function checkableSchema(schemaText: string, resolve: Resolver): Schema {
  return JSON.parse(schemaText, (key, value) => {
    if (key === 'pattern' && typeof value === 'string') return usablePattern(value);
    if (key === '$ref' && typeof value === 'string') return resolve(value) === undefined ? undefined : value;
    if (key !== 'patternProperties' || !isObject(value)) return bare(key, value);
    return Object.fromEntries(Object.entries(value).map(([source, schema]) => [usablePattern(source) ?? '[]', schema]));
  });
}

const isWithin = (location: string, outer: string) => `${location}/`.startsWith(`${outer}/`);
const stepsOf = (location: string) => fromPointer(decodeURIComponent(location));

/** Of a failed union, keeps the errors of the branch that the value was meant for, if there is one. */
function narrowUnions(errors: OutputUnit[]): OutputUnit[] {
  const kept: OutputUnit[] = [];
  for (let at = 0; at < errors.length && kept.length < MAX_VIOLATIONS * 10; ) {
    const union = errors[at++] as OutputUnit;
    if (union.keyword !== 'anyOf' && union.keyword !== 'oneOf') {
      kept.push(union);
      continue;
    }
    const branches = new Map<string | undefined, OutputUnit[]>();
    let branch: string | undefined;
    for (let error = errors[at]; error; error = errors[++at]) {
      if (error.keyword !== 'false') {
        if (!error.keywordLocation.startsWith(`${union.keywordLocation}/`)) break;
        branch = error.keywordLocation.slice(union.keywordLocation.length + 1).split('/')[0];
      }
      branches
        .set(branch, branches.get(branch) ?? [])
        .get(branch)
        ?.push(error);
    }
    const depth = (error: OutputUnit) =>
      stepsOf(error.instanceLocation).length - stepsOf(union.instanceLocation).length;
    const candidates = [...branches.values()]
      .map(narrowUnions)
      .filter((list) => !list.some((error) => error.keyword === 'type' && depth(error) === 0));
    const isTagError = (error: OutputUnit) => ['const', 'enum'].includes(error.keyword) && depth(error) <= 1;
    const tagged = candidates.length === 1 ? candidates : candidates.filter((list) => !list.some(isTagError));
    const meant = /\([1-9]\d* matches/.test(union.error) ? undefined : tagged.sort((a, b) => a.length - b.length)[0];
    kept.push(...(meant ?? [union]));
  }
  return kept;
}

function violationsOf(schemaText: string, valueText: string): Violation[] {
  const resolve = resolverOf(schemaText);
  const value: unknown = JSON.parse(valueText, bare);
  const { errors: all } = new Validator(checkableSchema(schemaText, resolve), '2020-12', false).validate(value);
  const errors = narrowUnions(all);

  const keywordText = (location: string) =>
    stepsOf(location).reduce<string | undefined>((text, step) => {
      const ref = step === '$ref' ? stringAt(text, [step]) : undefined;
      return ref === undefined ? sliceAt(text, [step]) : resolve(ref);
    }, schemaText);

  function pathOf(location: string): JsonPath {
    let current = value;
    return stepsOf(location).map((step) => {
      const isIndex = Array.isArray(current);
      current = isIndex ? (current as unknown[])[Number(step)] : asObject(current)[step];
      return isIndex ? Number(step) : step;
    });
  }

  return errors.flatMap(({ keyword, keywordLocation, instanceLocation, error }, index): Violation[] => {
    const path = pathOf(instanceLocation);
    const missing = /(?:required property|but does not have) "(.*)"\.$/s.exec(error)?.[1];
    if (missing !== undefined) return [{ path: [...path, missing], message: 'Is required.' }];
    if (keyword === 'false') {
      // The library also calls a declared property "additional" once it has another error.
      const hasOther = errors.slice(0, index).some((other) => isWithin(other.instanceLocation, instanceLocation));
      return hasOther ? [] : [{ path, message: 'Is not allowed by the schema.' }];
    }
    const message = MESSAGES[keyword]?.(keywordText(keywordLocation) ?? 'what the schema says');
    return message === undefined ? [] : [{ path, message }];
  });
}

/** Where a value breaks a schema, in plain words. Both texts are JSON. */
export function validate(schemaText: string, valueText: string): Violation[] {
  if (Math.max(nestingDepth(schemaText), nestingDepth(valueText)) > MAX_NESTING)
    return unchecked(`the nesting is deeper than ${MAX_NESTING} levels.`);
  try {
    const distinct = new Map(violationsOf(schemaText, valueText).map((each) => [JSON.stringify(each), each]));
    return [...distinct.values()].slice(0, MAX_VIOLATIONS);
  } catch (error) {
    const why =
      error instanceof RangeError ? 'it refers to itself without end' : (error as Error).message.split('\n')[0];
    return unchecked(`the schema cannot be used (${why}).`);
  }
}
