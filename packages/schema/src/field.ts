// A schema as the fields of a form. Children are read on demand (children.ts), so a schema may be recursive.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { compact, itemsOf, parsePlain, stringAt, typeOf } from '@mcp-inspect/json';
import { type Alternative, alternativesOf, statedTypes } from './alternatives.ts';
import { type Keywords, type Resolver, resolverOf, usablePattern } from './document.ts';

export interface Choice {
  /** Exact JSON. */
  text: string;
  title?: string;
}

/** What a field inherits from the fields around it. */
export interface FieldContext {
  resolve: Resolver;
  /** The references followed since the last field that the user has to expand. */
  followedRefs: readonly string[];
  /** How many fields may still be opened automatically, in this one and below it. */
  expansionBudget: number;
}

export interface Field extends Alternative {
  kind: 'string' | 'number' | 'choice' | 'object' | 'array' | 'union' | 'json';
  /** The JSON Schema type, stated or implied. */
  type?: string;
  nullable: boolean;
  choices: Choice[];
  branches: Field[];
  /** If this field is a branch of a union: all branches of that union. */
  variants?: Field[];
  /** Why this field is shown as a JSON editor instead of a form control. */
  reason?: Translatable;
  context: FieldContext;
}

export const EXPANSION_BUDGET = 400;

/** The exact text of a keyword; the outermost one wins. */
export const keyword = ({ parts }: { parts: Keywords[] }, name: string): string | undefined =>
  parts.find((part) => part.has(name))?.get(name);
export const everyKeyword = ({ parts }: Alternative, name: string): string[] =>
  parts.flatMap((part) => part.get(name) ?? []);
export const stringKeyword = (field: { parts: Keywords[] }, name: string) => stringAt(keyword(field, name), []);

const IMPLIED_BY = Object.entries({
  object: ['properties', 'additionalProperties', 'patternProperties', 'required'],
  array: ['items', 'prefixItems'],
  string: ['pattern', 'minLength', 'maxLength', 'format'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
});

function typeOfAlternative(alternative: Alternative): string | undefined {
  const stated = statedTypes(alternative);
  const implied = IMPLIED_BY.find(([, names]) => names.some((name) => keyword(alternative, name)))?.[0];
  const innermost = stated.at(-1) ?? implied;
  return innermost === 'number' && stated.includes('integer') ? 'integer' : innermost;
}

function choicesOf(alternative: Alternative): Choice[] {
  const constant = keyword(alternative, 'const');
  const title = stringKeyword({ parts: alternative.parts.slice(alternative.branchStart || Infinity) }, 'title');
  if (constant !== undefined) return [{ text: compact(constant), title }];
  const titles = itemsOf(keyword(alternative, 'enumNames'));
  const narrowest =
    everyKeyword(alternative, 'enum')
      .map(itemsOf)
      .sort((a, b) => a.length - b.length)[0] ?? [];
  return narrowest.map((text, index) => ({
    text: compact(text),
    title: narrowest.length === 1 ? title : stringAt(titles[index], []),
  }));
}

function describesMembers(alternative: Alternative): boolean {
  const additional = compact(keyword(alternative, 'additionalProperties') ?? 'true');
  const lists = ['properties', 'patternProperties', 'required'].flatMap((name) => everyKeyword(alternative, name));
  return !['true', '{}'].includes(additional) || lists.some((text) => !/^[[{]\s*[\]}]$/.test(text));
}

function plainField(alternative: Alternative, context: FieldContext): Field {
  const type = typeOfAlternative(alternative);
  const nullable = keyword(alternative, 'nullable') === 'true';
  const field: Field = { ...alternative, kind: 'json', type, nullable, choices: [], branches: [], context };
  if (alternative.fault) return { ...field, reason: alternative.fault };
  if (type === 'null') return { ...field, kind: 'choice', nullable: true };
  const listed = choicesOf(alternative);
  if (listed.length > 0) {
    const choices = listed.filter(({ text }) => text !== 'null');
    return { ...field, kind: 'choice', choices, nullable: nullable || choices.length < listed.length };
  }
  if (type === 'boolean') return { ...field, kind: 'choice', choices: [{ text: 'true' }, { text: 'false' }] };
  if (type === 'integer' || type === 'number') return { ...field, kind: 'number' };
  if (type === 'array') return { ...field, kind: 'array' };
  if (type === 'object')
    return describesMembers(alternative)
      ? { ...field, kind: 'object' }
      : { ...field, reason: msg('schema.any-object', 'Any object is allowed.') };
  if (type === undefined) return { ...field, reason: msg('schema.any-value', 'Any JSON value is allowed.') };
  if (type !== 'string')
    return { ...field, reason: msg('schema.unknown-type', '"{type}" is not a JSON Schema type.', { type }) };
  const pattern = stringKeyword(alternative, 'pattern');
  if (pattern === undefined || usablePattern(pattern) !== undefined) return { ...field, kind: 'string' };
  const fault = msg(
    'schema.bad-pattern',
    'The pattern {pattern} does not compile as a JavaScript regular expression.',
    { pattern },
  );
  return { ...field, fault, reason: fault };
}

/** The field for a value that has to satisfy all of `schemas`. */
export function fieldOf(schemas: readonly string[], context: FieldContext): Field {
  const all = alternativesOf(schemas, context.resolve).map((alternative) => plainField(alternative, context));
  const nullable = all.some((field) => field.nullable);
  const listed = all.filter((field) => field.choices.length > 0);
  const choices = [...new Map(listed.flatMap((field) => field.choices).map((each) => [each.text, each])).values()];
  const shared = (all[0]?.parts ?? []).filter((part) => all.every((field) => field.parts.includes(part)));
  const branches = all.flatMap((field): Field[] => {
    if (field.kind !== 'choice') return [{ ...field, nullable }];
    if (field !== listed[0]) return [];
    const type = listed.every((each) => each.type === field.type) ? field.type : undefined;
    return [{ ...field, nullable, choices, type, parts: listed.length > 1 ? shared : field.parts }];
  });
  const first = branches[0] ?? (all[0] as Field);
  if (branches.length <= 1) return first;
  const union: Field = {
    ...first,
    kind: 'union',
    type: undefined,
    fault: undefined,
    parts: shared,
    choices: [],
    branches,
  };
  for (const branch of branches) branch.variants = branches;
  return union;
}

let cached: { schemaText: string; field: Field } | undefined;

/** Arguments are always an object, so a schema without constraints becomes an object with no fields. */
export function rootField(schemaText: string): Field {
  if (cached?.schemaText === schemaText) return cached.field;
  const usable = parsePlain(schemaText) !== undefined && typeOf(schemaText) !== 'null';
  const field = fieldOf([usable ? schemaText : '{}'], {
    resolve: resolverOf(schemaText),
    followedRefs: ['#'],
    expansionBudget: EXPANSION_BUDGET,
  });
  const isUnconstrained = field.kind === 'json' && !field.fault && (field.type ?? 'object') === 'object';
  cached = { schemaText, field: isUnconstrained ? { ...field, kind: 'object', type: 'object' } : field };
  return cached.field;
}

export const branchesOf = (field: Field): Field[] => (field.kind === 'union' ? field.branches : [field]);

/** Whether a field may have fields inside it. */
export const isContainer = (field: Field): boolean =>
  branchesOf(field).some(({ kind }) => kind === 'object' || kind === 'array');
