import { arrayText, itemsOf, membersOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import { EXPANSION_BUDGET, everyKeyword, type Field, type FieldContext, fieldOf, keyword } from './field.ts';

export interface Property {
  field: Field;
  required: boolean;
}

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
const expandedContext = ({ context, refs }: Field, siblings: number): FieldContext => ({
  ...context,
  followedRefs: [...context.followedRefs, ...refs],
  expansionBudget: context.expansionBudget / Math.max(siblings, 1.5),
});

/** An object's named members, in the schema's order. Those that apply under a condition count as optional. */
export const propertiesOf = memoize((field): ReadonlyMap<string, Property> => {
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
  return new Map(
    [...schemas].map(([name, texts]) => {
      const context = required.has(name) ? expandedContext(field, schemas.size) : collapsedContext(field);
      return [name, { field: fieldOf(texts, context), required: required.has(name) }];
    }),
  );
});

// Matching a key against patternProperties would run a server's pattern in the page, so the user picks the branch.
function otherSchemas(field: Field): string[] {
  const byPattern = membersOf(keyword(field, 'patternProperties')).map(([, text]) => text);
  const options = [...byPattern, ...everyKeyword(field, 'additionalProperties').filter((text) => text !== 'false')];
  return options.length === 0 ? [] : [`{"anyOf":${arrayText(options)}}`];
}

/** The field for members that the schema does not name. */
export const otherMemberOf = memoize((field) => fieldOf(otherSchemas(field), collapsedContext(field)));
export const invitesOtherMembers = (field: Field): boolean => otherSchemas(field).length > 0;
export const keyFieldOf = memoize((field) => fieldOf(everyKeyword(field, 'propertyNames'), collapsedContext(field)));

export interface Items {
  /** The positions of a tuple. */
  fixed: Field[];
  rest: Field;
  /** How many items there may be. */
  most: number;
}

export const itemFieldsOf = memoize((field): Items => {
  const items = keyword(field, 'items');
  const isDraft7Tuple = items !== undefined && typeOf(items) === 'array';
  const fixed = itemsOf(isDraft7Tuple ? items : keyword(field, 'prefixItems'));
  const rest = everyKeyword(field, isDraft7Tuple ? 'additionalItems' : 'items');
  const closed = rest.includes('false');
  return {
    fixed: fixed.map((text) => fieldOf([text], expandedContext(field, fixed.length))),
    rest: fieldOf(rest, collapsedContext(field)),
    most: closed ? fixed.length : Number(keyword(field, 'maxItems') ?? Infinity),
  };
});

export function itemFieldAt(field: Field, index: number): Field {
  const { fixed, rest } = itemFieldsOf(field);
  return fixed[index] ?? rest;
}

/** False where expanding every required object would never end, or make thousands of fields. */
export const expandsAutomatically = ({ context, refs }: Field): boolean =>
  context.expansionBudget >= 1 && !refs.some((ref) => context.followedRefs.includes(ref));
