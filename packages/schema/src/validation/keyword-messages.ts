import { msg, type Translatable } from '@mcp-inspect/i18n';
import { clip, compact, itemsOf, stringAt } from '@mcp-inspect/json';

const shorten = (text: string) => clip(text, 120);
const listOf = (text: string) => (itemsOf(text).length > 0 ? itemsOf(text) : [text]).map(compact);
const countParams = (text: string) => ({ count: Number(text) });

function wrongType(text: string): Translatable {
  const types = listOf(text).map((type) => type.replaceAll('"', ''));
  const last = types.pop() ?? '';
  return types.length === 0
    ? msg('schema.type', 'Must be of type {type}.', { type: last })
    : msg('schema.types', 'Must be of type {types} or {last}.', { types: types.join(', '), last });
}

/** What each keyword demands, given its exact JSON. Keywords that only wrap other errors have no entry. */
const MESSAGES: Record<string, (text: string) => Translatable> = {
  type: wrongType,
  const: (text) => msg('schema.const', 'Must be {value}.', { value: shorten(compact(text)) }),
  enum: (text) => msg('schema.enum', 'Must be one of {values}.', { values: shorten(listOf(text).join(', ')) }),
  minimum: (limit) => msg('schema.minimum', 'Must be at least {limit}.', { limit }),
  maximum: (limit) => msg('schema.maximum', 'Must be at most {limit}.', { limit }),
  exclusiveMinimum: (limit) => msg('schema.exclusive-minimum', 'Must be more than {limit}.', { limit }),
  exclusiveMaximum: (limit) => msg('schema.exclusive-maximum', 'Must be less than {limit}.', { limit }),
  multipleOf: (factor) => msg('schema.multiple-of', 'Must be a multiple of {factor}.', { factor }),
  minLength: (text) =>
    msg(
      'schema.min-length',
      '{count, plural, =1 {Must not be empty.} other {Must have at least # characters.}}',
      countParams(text),
    ),
  maxLength: (text) =>
    msg(
      'schema.max-length',
      'Must have at most {count, plural, one {# character} other {# characters}}.',
      countParams(text),
    ),
  minItems: (text) =>
    msg('schema.min-items', 'Must have at least {count, plural, one {# item} other {# items}}.', countParams(text)),
  maxItems: (text) =>
    msg('schema.max-items', 'Must have at most {count, plural, one {# item} other {# items}}.', countParams(text)),
  minProperties: (text) =>
    msg(
      'schema.min-properties',
      'Must have at least {count, plural, one {# property} other {# properties}}.',
      countParams(text),
    ),
  maxProperties: (text) =>
    msg(
      'schema.max-properties',
      'Must have at most {count, plural, one {# property} other {# properties}}.',
      countParams(text),
    ),
  pattern: (text) => msg('schema.pattern', 'Must match {pattern}', { pattern: shorten(stringAt(text, []) ?? text) }),
  format: (text) => msg('schema.format', 'Must be a valid {format}.', { format: stringAt(text, []) ?? text }),
  uniqueItems: () => msg('schema.unique-items', 'Must not repeat an item.'),
  contains: () => msg('schema.contains', 'Must have an item that matches the "contains" schema.'),
  minContains: (text) =>
    msg(
      'schema.min-contains',
      'At least {count, plural, one {# item} other {# items}} must match the "contains" schema.',
      countParams(text),
    ),
  maxContains: (text) =>
    msg(
      'schema.max-contains',
      'At most {count, plural, one {# item} other {# items}} may match the "contains" schema.',
      countParams(text),
    ),
  not: () => msg('schema.not', 'Must not match the "not" schema.'),
  anyOf: () => msg('schema.any-of', 'Must match at least one of the allowed alternatives.'),
  oneOf: () => msg('schema.one-of', 'Must match exactly one of the allowed alternatives.'),
};

/** `findText` gives the keyword's exact JSON, if it is found in the schema. */
export function keywordMessage(keyword: string, findText: () => string | undefined): Translatable | undefined {
  const message = MESSAGES[keyword];
  if (!message) return undefined;
  const text = findText();
  // `message.length` is the function's parameter count. It is 0 if the message does not need the keyword's value.
  return text === undefined && message.length > 0
    ? msg('schema.keyword', 'Must satisfy "{keyword}" in the schema.', { keyword })
    : message(text ?? '');
}
