// In a string, `${name}` is a captured value, `${env:NAME}` an environment variable, and `$${` a literal `${`.

import type { JsonPath } from '@mcp-inspect/json';
import { arrayText, isSameJson, itemsOf, membersOf, objectText, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';

export const ENV = 'env:';
/** The working folder, unless a call captures a value of this name. */
export const CWD = 'cwd';
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const WHOLE_NAME = new RegExp(`^${NAME}$`, 'u');
const REFERENCE = new RegExp(String.raw`\$\$\{|\$\{((?:${ENV})?${NAME})\}`, 'gu');

/** Maps the name in `${name}` to its value, as exact JSON. */
export type Values = ReadonlyMap<string, string>;

export const isValueName = (name: string): boolean => WHOLE_NAME.test(name);
export const escapeText = (text: string): string => text.replaceAll('${', () => '$${');
/** The text to insert for a value inside a longer string. A JSON string loses its quotes. */
export const asText = (json: string): string => stringAt(json, []) ?? json;

/** Replaces each value that is neither object nor array. */
export function mapLeaves(json: string, change: (leaf: string, path: JsonPath) => string, path: JsonPath = []): string {
  const inner = (value: string, step: string | number) => mapLeaves(value, change, [...path, step]);
  if (typeOf(json) === 'array') return arrayText(itemsOf(json).map(inner));
  if (typeOf(json) === 'object') return objectText(membersOf(json).map(([key, value]) => [key, inner(value, key)]));
  return change(json, path);
}

/** Applies `change` to a JSON string. If the text stays the same, the original escapes are kept. */
export function changeString(leaf: string, change: (text: string) => string): string {
  const text = stringAt(leaf, []);
  const changed = text === undefined ? text : change(text);
  return changed === text ? leaf : JSON.stringify(changed);
}

/** Matches `text` as a whole word that does not follow `$`, so that it can safely be replaced with `${name}`. */
export const wholeWord = (text: string): RegExp =>
  new RegExp(`(?<![\\w.$-])${text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\\w-])`, 'g');

/** Most JSON has no dollar sign, and need not be taken apart. */
const hasDollar = (json = '') => json.includes('$') || json.includes('\\u0024');

function referencesIn(json = ''): string[] {
  if (!hasDollar(json)) return [];
  const names = new Set<string>();
  mapLeaves(json, (leaf) => {
    for (const [, name] of asText(leaf).matchAll(REFERENCE)) if (name) names.add(name);
    return leaf;
  });
  return [...names];
}

/** The pointers of `at` are the only keys that may hold references. */
export function referencesOfCall(call: { params?: string; answers?: string; expect?: string }): string[] {
  if (!hasDollar(call.params) && !hasDollar(call.answers) && !hasDollar(call.expect)) return [];
  const pointers = JSON.stringify(membersOf(sliceAt(call.expect, ['at'])).map(([pointer]) => pointer));
  return [call.params, call.answers, call.expect, pointers].flatMap(referencesIn);
}

export const isOneReference = (text: string): boolean => text !== '$${' && text.match(REFERENCE)?.[0] === text;

/** Replaces each reference in a text. `quote` prepares what is inserted, a literal `${` too. */
export const resolveText = (text: string, values: Values, quote = (inserted: string) => inserted): string =>
  text.replace(REFERENCE, (reference, name?: string) =>
    quote(name ? asText(values.get(name) ?? JSON.stringify(reference)) : '${'),
  );

/**
 * Replaces each reference with its value. A string that is exactly one reference becomes that value, which may be of
 * any JSON type. References inside an inserted value are not resolved.
 */
export function resolveReferences(json: string, values: Values): string {
  if (!hasDollar(json)) return json;
  return mapLeaves(json, (leaf) => {
    const whole = values.get(/^\$\{(.+)\}$/.exec(asText(leaf))?.[1] ?? '');
    return whole ?? changeString(leaf, (text) => resolveText(text, values));
  });
}

/** A shorter value would match ordinary text by chance. */
const SHORTEST_SECRET = 4;

/** Puts references back in place of the environment's values, so that no report holds a secret. */
export function hideSecrets(text: string, values: Values): string {
  let hidden = text;
  for (const [name, value] of values) {
    if (!name.startsWith(ENV) || asText(value).length < SHORTEST_SECRET) continue;
    for (const form of new Set([asText(value), value.slice(1, -1)]))
      hidden = hidden.replaceAll(form, () => `\${${name}}`);
  }
  return hidden;
}

/** Whether a saved call sends these params, if each of its references may stand for any value. */
export function sendsParams(call: { params?: string }, params: string | undefined): boolean {
  const filled = mapLeaves(call.params ?? '{}', (leaf, path) =>
    referencesIn(leaf).length > 0 ? (sliceAt(params, path) ?? leaf) : resolveReferences(leaf, new Map()),
  );
  return isSameJson(filled, params ?? '{}');
}
