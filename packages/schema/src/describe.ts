// The labels and hints that a form shows for a field. Limits are quoted from the schema's text, digit for digit.
import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { itemsOf, membersOf, stringAt } from '@mcp-inspect/json';
import { itemFieldsOf, propertiesOf } from './children.ts';
import { type Choice, type Field, keyword, stringKeyword } from './field.ts';

export const isSecret = (field: Field): boolean =>
  stringKeyword(field, 'format') === 'password' || keyword(field, 'writeOnly') === 'true';

export const isBase64 = (field: Field): boolean =>
  [stringKeyword(field, 'contentEncoding'), stringKeyword(field, 'format')].some(
    (name) => name === 'base64' || name === 'byte',
  );

/** Such as `1–9` or `≥ 1`, which need no translation. */
function range(min: string | undefined, max: string | undefined): string | undefined {
  if (min && max) return min === max ? min : `${min}–${max}`;
  return (min && `≥ ${min}`) ?? (max && `≤ ${max}`);
}

export function typeName(field: Field): string {
  if (field.kind === 'array') {
    const { fixed, rest } = itemFieldsOf(field);
    return fixed.length > 0 ? 'tuple' : rest.type ? `${rest.type}[]` : 'array';
  }
  if (field.kind === 'object' && propertiesOf(field).size === 0 && keyword(field, 'additionalProperties') !== 'false')
    return 'map';
  return field.type ?? (field.kind === 'choice' ? 'enum' : 'any');
}

export function constraintsOf(field: Field): Translatable[] {
  const text = (name: string) => keyword(field, name);
  // Zod adds JavaScript's safe-integer limits to every integer. They say nothing about the tool.
  const bound = (name: string) => (/^-?9007199254740991$/.test(text(name) ?? '') ? undefined : text(name));
  const prefixed = (prefix: string, value: string | undefined) => value && `${prefix} ${value}`;
  // In draft-04 and OpenAPI 3.0 `exclusiveMinimum` is a boolean that modifies `minimum`. The same goes for `maximum`.
  const inclusive = (name: string, flag: string) => (text(flag) === 'true' ? undefined : bound(name));
  const exclusive = (name: string, flag: string) =>
    text(flag) === 'true' ? text(name) : text(flag) === 'false' ? undefined : text(flag);
  const isTuple = field.kind === 'array' && itemFieldsOf(field).fixed.length > 0;
  const length = range(text('minLength'), text('maxLength'));
  const items = !isTuple && range(text('minItems'), text('maxItems'));
  const factor = text('multipleOf');
  const patterns = membersOf(text('patternProperties'))
    .map(([pattern]) => pattern)
    .join(' | ');
  return [
    stringKeyword(field, 'format'),
    stringKeyword(field, 'contentEncoding'),
    stringKeyword(field, 'contentMediaType'),
    range(inclusive('minimum', 'exclusiveMinimum'), inclusive('maximum', 'exclusiveMaximum')),
    prefixed('>', exclusive('minimum', 'exclusiveMinimum')),
    prefixed('<', exclusive('maximum', 'exclusiveMaximum')),
    factor && msg('constraint.multiple-of', 'multiple of {factor}', { factor }),
    length && msg('constraint.length', '{range} chars', { range: length }),
    items && msg('constraint.items', '{range} items', { range: items }),
    text('uniqueItems') === 'true' && msg('constraint.unique', 'unique'),
    stringKeyword(field, 'pattern'),
    patterns && msg('constraint.keys', 'keys {patterns}', { patterns }),
    text('deprecated') === 'true' && msg('constraint.deprecated', 'deprecated'),
  ].flatMap((hint) => (hint ? [typeof hint === 'string' ? verbatim(hint) : hint] : []));
}

/** Quotes are left out only if every choice is a string, so that 1 and "1" look different. */
export function choiceLabels(choices: Choice[]): string[] {
  const plain = choices.every(({ text }) => stringAt(text, [])?.trim());
  return choices.map(({ text, title }) => {
    const decoded = stringAt(text, []);
    const value = decoded === undefined ? text : plain ? decoded : JSON.stringify(decoded);
    return title && title !== value ? `${title} (${value})` : value;
  });
}

/** The property whose listed values tell a union's objects apart. */
function discriminatorOf(union: Field): string | undefined {
  const objects = union.branches.filter((branch) => branch.kind === 'object').map(propertiesOf);
  const declared = union.branches.map((branch) => stringAt(keyword(branch, 'discriminator'), ['propertyName']));
  const isDiscriminator = (name: string) => {
    const tags = objects.map((properties) => properties.get(name)?.field.choices[0]?.text);
    return tags.every(Boolean) && new Set(tags).size === tags.length;
  };
  return (
    declared.find(Boolean) ?? (objects.length > 1 ? [...(objects[0]?.keys() ?? [])].find(isDiscriminator) : undefined)
  );
}

export function branchLabels(union: Field): string[] {
  const tag = discriminatorOf(union);
  const labels = union.branches.map((branch) => {
    const own = { parts: branch.parts.slice(branch.branchStart) };
    const tags = tag === undefined ? [] : (propertiesOf(branch).get(tag)?.field.choices ?? []);
    if (tags.length > 0) return choiceLabels(tags).join(' | ');
    const title = branch.kind === 'choice' ? undefined : stringKeyword(own, 'title');
    if (title || branch.kind !== 'object') return title ?? stringKeyword(own, 'format') ?? typeName(branch);
    const required = itemsOf(keyword(own, 'required')).map((name) => stringAt(name, []));
    const names = required.length > 0 ? required : [...propertiesOf(branch).keys()];
    return names.length > 0 ? `{${names.slice(0, 3).join(', ')}${names.length > 3 ? ', …' : ''}}` : typeName(branch);
  });
  return labels.map((label, index) => (labels.indexOf(label) === index ? label : `${label} (${index + 1})`));
}
