// Runs a server's regular expressions, which may never finish: call it only where it can be stopped, as in a worker.

import { type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { msg } from '@mcp-inspect/i18n';
import {
  asObject,
  fromPointer,
  isObject,
  type JsonPath,
  MAX_NESTING,
  nestingDepth,
  sliceAt,
  stringAt,
} from '@mcp-inspect/json';
import { type Resolver, resolverOf, usablePattern } from './document.ts';
import { keywordMessage } from './keyword-messages.ts';
import { unchecked, type Violation } from './violation.ts';

const MAX_VIOLATIONS = 100;

/** Otherwise the inherited `constructor` would count as a property of every object. */
const withoutPrototype = (_key: string, value: unknown) =>
  isObject(value) ? Object.setPrototypeOf(value, null) : value;

/** Leaves out what cannot be checked, so that the rest still is. */
function checkableSchema(schemaText: string, resolve: Resolver): Schema {
  return JSON.parse(schemaText, (key, value) => {
    if (key === 'pattern' && typeof value === 'string') return usablePattern(value);
    if (key === '$ref' && typeof value === 'string') return resolve(value) === undefined ? undefined : value;
    if (key !== 'patternProperties' || !isObject(value)) return withoutPrototype(key, value);
    return Object.fromEntries(Object.entries(value).map(([source, schema]) => [usablePattern(source) ?? '[]', schema]));
  });
}

const isAtOrBelow = (location: string, outer: string) => `${location}/`.startsWith(`${outer}/`);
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
    const intended = /\([1-9]\d* matches/.test(union.error) ? undefined : tagged.sort((a, b) => a.length - b.length)[0];
    kept.push(...(intended ?? [union]));
  }
  return kept;
}

function violationsOf(schemaText: string, valueText: string): Violation[] {
  const resolve = resolverOf(schemaText);
  const value: unknown = JSON.parse(valueText, withoutPrototype);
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
    if (missing !== undefined)
      return [{ path: [...path, missing], message: msg('schema.required', 'This field is required.') }];
    if (keyword === 'false') {
      // The library also calls a declared property "additional" once it has another error.
      const hasOther = errors.slice(0, index).some((other) => isAtOrBelow(other.instanceLocation, instanceLocation));
      return hasOther ? [] : [{ path, message: msg('schema.not-allowed', 'The schema does not allow this field.') }];
    }
    const message = keywordMessage(keyword, keywordText(keywordLocation));
    return message === undefined ? [] : [{ path, message }];
  });
}

/** Where a value breaks a schema, in plain words. Both texts are JSON. */
export function validate(schemaText: string, valueText: string): Violation[] {
  if (Math.max(nestingDepth(schemaText), nestingDepth(valueText)) > MAX_NESTING)
    return unchecked(msg('schema.too-deep', 'The nesting is deeper than {limit} levels.', { limit: MAX_NESTING }));
  try {
    const distinct = new Map(violationsOf(schemaText, valueText).map((each) => [JSON.stringify(each), each]));
    return [...distinct.values()].slice(0, MAX_VIOLATIONS);
  } catch (error) {
    if (error instanceof RangeError)
      return unchecked(msg('schema.endless-reference', 'The schema refers to itself in an endless loop.'));
    const [reason = ''] = (error as Error).message.split('\n');
    return unchecked(msg('schema.unusable', 'The schema cannot be used ({reason}).', { reason }));
  }
}
