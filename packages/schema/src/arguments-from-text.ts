import { compact, typeOf } from '@mcp-inspect/json';
import { otherMemberOf, propertiesOf } from './children.ts';
import { branchesOf, type Field, rootField } from './field.ts';
import { fits, isJson } from './view.ts';

const accepts = (field: Field, json: string): boolean =>
  field.kind === 'json' && field.type === 'string' ? typeOf(json) === 'string' : fits(field, json);

/**
 * The exact JSON for `name=text`. The text is sent as JSON if it parses as a type that the schema allows, or if the
 * schema gives no type. Otherwise it is sent as a string.
 */
export function valueFromText(schemaText: string, propertyName: string, text: string): string {
  const asString = JSON.stringify(text);
  if (!isJson(text)) return asString;
  const roots = branchesOf(rootField(schemaText));
  const named = roots.flatMap((root) => propertiesOf(root).get(propertyName)?.field ?? []);
  const fields = (named.length > 0 ? named : roots.map(otherMemberOf)).flatMap(branchesOf);
  const json = compact(text);
  if (json === 'null' && fields.some((field) => field.nullable)) return json;
  const isUntyped = (field: Field) => field.kind === 'json' && field.type !== 'string';
  const candidates = fields.filter((field) => (typeOf(json) === 'string' ? isUntyped(field) : true));
  // If an enum lists numbers, a number that is not in the enum is still sent as a number.
  const isListedType = (field: Field) => field.choices.some((choice) => typeOf(choice.text) === typeOf(json));
  return candidates.some((field) => accepts(field, json) || isListedType(field)) ? json : asString;
}
