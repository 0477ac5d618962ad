import { compact } from '@mcp-inspect/json/format';
import { typeOf } from '@mcp-inspect/json/slices';
import { otherMemberOf, propertiesOf } from './children.ts';
import { branchesOf, type Field, rootField } from './field.ts';
import { fits, isJson } from './view.ts';

const takes = (field: Field, json: string): boolean =>
  field.kind === 'json' && field.type === 'string' ? typeOf(json) === 'string' : fits(field, json);

/**
 * The exact JSON for `name=text`. It is a string wherever the schema asks for one or the text can be nothing that the
 * schema allows. Where the schema says nothing, text that is JSON is sent as JSON.
 */
export function valueFromText(schemaText: string, propertyName: string, text: string): string {
  const asString = JSON.stringify(text);
  if (!isJson(text)) return asString;
  const roots = branchesOf(rootField(schemaText));
  const named = roots.flatMap((root) => propertiesOf(root).get(propertyName)?.field ?? []);
  const fields = (named.length > 0 ? named : roots.map(otherMemberOf)).flatMap(branchesOf);
  const json = compact(text);
  if (json === 'null' && fields.some((field) => field.nullable)) return json;
  const isOpen = (field: Field) => field.kind === 'json' && field.type !== 'string';
  const candidates = fields.filter((field) => (typeOf(json) === 'string' ? isOpen(field) : true));
  // A number outside a list of numbers is still meant as a number.
  const isListedType = (field: Field) => field.choices.some((choice) => typeOf(choice.text) === typeOf(json));
  return candidates.some((field) => takes(field, json) || isListedType(field)) ? json : asString;
}
