// A separate entry point, so that the page loads the parser of regular expressions only when it is needed.
import { arrayText, compact, itemsOf, objectText, stringAt } from '@mcp-inspect/json';
import {
  hasOtherMemberSchema,
  itemFieldAt,
  itemFieldsOf,
  keyFieldOf,
  otherMemberOf,
  propertiesOf,
} from './children.ts';
import { exampleNumber, FORMAT_EXAMPLES, limit } from './example-scalars.ts';
import { type Field, isContainer, keyword, rootField, stringKeyword } from './field.ts';
import { textMatching } from './pattern-example.ts';
import { fits } from './view.ts';

const MAX_DEPTH = 12;
const MAX_VALUES = 2000;
const MAX_LENGTH = 10_000;

function exampleString(field: Field, nth: number): string {
  const known = FORMAT_EXAMPLES.get(stringKeyword(field, 'contentEncoding') ?? stringKeyword(field, 'format'));
  if (known !== undefined) return known;
  const minLength = Math.min(limit(field, 'minLength') ?? 0, MAX_LENGTH);
  const pattern = stringKeyword(field, 'pattern');
  if (pattern !== undefined) return textMatching(pattern, minLength);
  return (nth === 0 ? 'example' : `${nth + 1} example`).padEnd(minLength, 'x').slice(0, limit(field, 'maxLength'));
}

/** An example or default from the schema. A null default says only that the field may be left out. */
function declaredExample(field: Field): string | undefined {
  const texts = [...itemsOf(keyword(field, 'examples')), keyword(field, 'example'), keyword(field, 'default')];
  const text = texts.find((each) => each && each !== 'null' && (field.kind === 'union' || fits(field, each)));
  return text && compact(text);
}

/** A value for a field at depth `outerDepth`, if one can be found. */
export function exampleOfField(outer: Field, outerDepth: number): string | undefined {
  let valuesLeft = MAX_VALUES;

  /** Undefined where the schema cannot be satisfied within the limits. `nth` varies the items of a list. */
  function example(field: Field, depth: number, nth = 0): string | undefined {
    const given = nth === 0 ? declaredExample(field) : undefined;
    if (given !== undefined) return given;
    if (depth > MAX_DEPTH || valuesLeft-- < 0) return undefined;
    const isRecursive = field.refs.some((ref) => field.context.followedRefs.includes(ref));
    if (isRecursive && field.nullable) return 'null';
    switch (field.kind) {
      case 'string':
        return JSON.stringify(exampleString(field, nth));
      case 'number':
        return exampleNumber(field, nth);
      case 'choice':
        // Prefer false: it is the safe value for options such as `force` or `recursive`.
        return (
          (field.type === 'boolean' ? field.choices.at(-1 - nth) : field.choices[nth])?.text ??
          field.choices[0]?.text ??
          'null'
        );
      case 'json':
        return field.type === 'object' ? '{}' : '"example"';
      case 'array':
        return exampleArray(field, depth);
      case 'object':
        return exampleObject(field, depth, nth);
      case 'union': {
        const scalarsFirst = (one: Field, other: Field) => Number(isContainer(one)) - Number(isContainer(other));
        for (const branch of depth > 3 ? field.branches.toSorted(scalarsFirst) : field.branches) {
          const text = example(branch, depth, nth);
          if (text !== undefined) return text;
        }
        return undefined;
      }
    }
  }

  function exampleArray(field: Field, depth: number): string | undefined {
    const { fixed, maxItems } = itemFieldsOf(field);
    const minItems = limit(field, 'minItems') ?? 0;
    const length = Math.min(Math.max(minItems, fixed.length, depth < 4 ? 1 : 0), maxItems, MAX_VALUES);
    const items = Array.from({ length }, (_, at) => example(itemFieldAt(field, at), depth + 1, fixed[at] ? 0 : at));
    if (items.includes(undefined)) return minItems === 0 ? '[]' : undefined;
    return arrayText(items as string[]);
  }

  function exampleObject(field: Field, depth: number, nth: number): string | undefined {
    const properties = [...propertiesOf(field)];
    const preferred = properties.filter(([, each]) => each.required || declaredExample(each.field) !== undefined);
    const isTooFew = preferred.length < (limit(field, 'minProperties') ?? (depth < 3 ? 1 : 0));
    const members: [string, string | undefined][] = [];
    for (const [name, property] of isTooFew ? properties : preferred) {
      const text = example(property.field, depth + 1, property.field.kind === 'choice' ? 0 : nth);
      if (text === undefined && property.required) return undefined;
      members.push([name, text]);
    }
    if (properties.length === 0 && depth > 0 && hasOtherMemberSchema(field) && !keyword(field, 'patternProperties')) {
      const key = keyword(field, 'propertyNames') && stringAt(example(keyFieldOf(field), depth + 1), []);
      members.push([key ?? 'key', example(otherMemberOf(field), depth + 1)]);
    }
    return objectText(members);
  }

  return example(outer, outerDepth);
}

/**
 * Arguments to start from, as exact JSON: the required members, and the optional ones for which the schema has an
 * example or a default. If that leaves an object empty, its optional members are filled too.
 */
export function exampleFor(schemaText: string): string {
  const root = rootField(schemaText);
  return (root.kind !== 'json' && exampleOfField(root, 0)) || '{}';
}
