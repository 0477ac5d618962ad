import { arrayText, itemsOf, membersOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import {
  EXPANSION_BUDGET,
  everyKeyword,
  type Field,
  type FieldContext,
  fieldOf,
  isContainer,
  keyword,
} from './field.ts';

export interface Property {
  field: Field;
  required: boolean;
}

/** The form shows this many rows of a list or an object at a time. */
export const PAGE_ROWS = 100;
/** Above 1, so that the expansion budget also shrinks along a chain of objects that have one child each. */
const MIN_BUDGET_DIVISOR = 1.5;

function memoize<Result>(compute: (field: Field) => Result): (field: Field) => Result {
  const results = new WeakMap<Field, Result>();
  return (field) => {
    if (!results.has(field)) results.set(field, compute(field));
    return results.get(field) as Result;
  };
}

const collapsedContext = ({ context }: Field): FieldContext => ({
  ...context,
  followedRefs: [],
  expansionBudget: EXPANSION_BUDGET,
});

/** The fields that expand with `parent`. Its budget, minus `rows`, is divided among child objects and arrays. */
function expandedChildren(parent: Field, rows: number, schemas: (readonly string[])[]): Field[] {
  const { context: outer, refs } = parent;
  const context = { ...outer, followedRefs: [...outer.followedRefs, ...refs] };
  const fields = schemas.map((texts) => fieldOf(texts, context));
  const shares = Math.max(fields.filter(isContainer).length, MIN_BUDGET_DIVISOR);
  context.expansionBudget = (outer.expansionBudget - Math.min(rows, PAGE_ROWS)) / shares;
  return fields;
}

const declaredPropertiesOf = memoize((field): ReadonlyMap<string, Property> => {
  const schemas = new Map<string, string[]>();
  for (const [name, text] of everyKeyword(field, 'properties').flatMap(membersOf))
    schemas.set(name, [...(schemas.get(name) ?? []), text]);
  const dependent = ['dependentSchemas', 'dependencies'].flatMap((name) => membersOf(keyword(field, name)));
  const conditional = [...everyKeyword(field, 'then'), ...everyKeyword(field, 'else'), ...dependent.map(([, s]) => s)];
  for (const [name, text] of conditional.flatMap((schema) => membersOf(sliceAt(schema, ['properties']))))
    if (!schemas.has(name)) schemas.set(name, [text]);
  const required = new Set(
    everyKeyword(field, 'required').flatMap((list) => itemsOf(list).flatMap((name) => stringAt(name, []) ?? [])),
  );
  for (const name of required) if (!schemas.has(name)) schemas.set(name, otherSchemas(field));
  const names = [...required];
  const fields = expandedChildren(
    field,
    schemas.size,
    names.map((name) => schemas.get(name) ?? []),
  );
  const requiredFields = new Map(names.map((name, index) => [name, fields[index]]));
  return new Map(
    [...schemas].map(([name, texts]) => [
      name,
      { field: requiredFields.get(name) ?? fieldOf(texts, collapsedContext(field)), required: required.has(name) },
    ]),
  );
});

/** The property's value as a union tag (discriminator): its only choice, or its default if it has several. */
function tagValue(field: Field | undefined): string | undefined {
  if (field?.kind !== 'choice' || (field.type === 'boolean' && field.choices.length > 1)) return undefined;
  const value = field.choices.length === 1 ? field.choices[0]?.text : keyword(field, 'default');
  return value === 'null' ? undefined : value;
}

/** Whether a property tells `variant` apart from the other branches of its union. */
function isTag(variant: Field, name: string, field: Field): boolean {
  const own = tagValue(field);
  if (own === undefined) return false;
  const isConstantWithDefault = field.choices.length === 1 && stringAt(keyword(field, 'default'), []) !== undefined;
  return (variant.variants ?? []).some((other) => {
    if (other === variant || other.kind !== 'object') return false;
    const theirs = tagValue(declaredPropertiesOf(other).get(name)?.field);
    return theirs === undefined ? isConstantWithDefault : theirs !== own;
  });
}

/**
 * An object's named members, in the schema's order. Those that apply under a condition count as optional. A variant's
 * tag counts as required even if it has a default: without it, the server may take the value for another variant.
 */
export const propertiesOf = memoize((field): ReadonlyMap<string, Property> => {
  const declared = declaredPropertiesOf(field);
  if (!field.variants) return declared;
  return new Map(
    [...declared].map(([name, each]) => [name, { ...each, required: each.required || isTag(field, name, each.field) }]),
  );
});

// The schemas for undeclared members, as one union. The user picks the branch, because matching a key against
// `patternProperties` would run a server's regular expression in the page.
function otherSchemas(field: Field): string[] {
  const byPattern = membersOf(keyword(field, 'patternProperties')).map(([, text]) => text);
  const options = [...byPattern, ...everyKeyword(field, 'additionalProperties').filter((text) => text !== 'false')];
  return options.length === 0 ? [] : [`{"anyOf":${arrayText(options)}}`];
}

/** The field for members that the schema does not name. */
export const otherMemberOf = memoize((field) => fieldOf(otherSchemas(field), collapsedContext(field)));
export const hasOtherMemberSchema = (field: Field): boolean => otherSchemas(field).length > 0;
export const keyFieldOf = memoize((field) => fieldOf(everyKeyword(field, 'propertyNames'), collapsedContext(field)));

export interface Items {
  /** The positions of a tuple. */
  fixed: Field[];
  rest: Field;
  /** How many items there may be. */
  maxItems: number;
}

export const itemFieldsOf = memoize((field): Items => {
  const items = keyword(field, 'items');
  const isDraft7Tuple = items !== undefined && typeOf(items) === 'array';
  const fixed = itemsOf(isDraft7Tuple ? items : keyword(field, 'prefixItems'));
  const rest = everyKeyword(field, isDraft7Tuple ? 'additionalItems' : 'items');
  const closed = rest.includes('false');
  return {
    fixed: expandedChildren(
      field,
      fixed.length,
      fixed.map((text) => [text]),
    ),
    rest: fieldOf(rest, collapsedContext(field)),
    maxItems: closed ? fixed.length : Number(keyword(field, 'maxItems') ?? Infinity),
  };
});

export function itemFieldAt(field: Field, index: number): Field {
  const { fixed, rest } = itemFieldsOf(field);
  return fixed[index] ?? rest;
}

/** False where expanding every required object would never end, or make hundreds of fields. */
export function expandsAutomatically(field: Field): boolean {
  const { context, refs } = field;
  if (refs.some((ref) => context.followedRefs.includes(ref))) return false;
  const rows = field.kind === 'array' ? itemFieldsOf(field).fixed.length : declaredPropertiesOf(field).size;
  return rows === 0 || Math.min(rows, PAGE_ROWS) <= context.expansionBudget;
}
