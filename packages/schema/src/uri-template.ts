import { itemsOf, membersOf, stringAt, typeOf } from '@mcp-inspect/json';
import { parseTemplate } from 'url-template';
import { type Parameter, schemaOfParameters } from './prompt-schema.ts';

function variablesOf(uriTemplate: string): Parameter[] {
  return [...uriTemplate.matchAll(/\{([+#./;?&]?)([^{}]+)\}/g)].flatMap(([, operator = '', list = '']) =>
    list.split(',').map((variable) => {
      // `{path*}` is how Python servers write a wildcard, which takes one string.
      const isList = variable.endsWith('*') && operator !== '' && operator !== '+';
      return {
        name: variable.replace(/[:*].*/, ''),
        // The other operators bring their own separator, so the URI is valid without the variable.
        required: operator === '' || operator === '+',
        schema: isList ? { type: '"array"', items: '{"type":"string"}' } : { type: '"string"' },
      };
    }),
  );
}

/** The variables of an RFC 6570 template as a JSON Schema. */
export const schemaOfTemplate = (uriTemplate: string): string => schemaOfParameters(variablesOf(uriTemplate));

/** Half a surrogate pair has no UTF-8 form, and would make the encoder throw. */
const scalar = (text: string) => (stringAt(text, []) ?? text).replace(/\p{Surrogate}/gu, '\uFFFD');

function variableValue(text: string) {
  if (typeOf(text) === 'array') return itemsOf(text).map(scalar);
  if (typeOf(text) !== 'object') return scalar(text);
  return Object.fromEntries(membersOf(text).map(([key, value]) => [key, scalar(value)]));
}

/** Blank optional variables are left out. */
export function expandTemplate(uriTemplate: string, argumentsText: string): string {
  const required = new Set(variablesOf(uriTemplate).flatMap(({ name, required }) => (required ? name : [])));
  const values = Object.create(null);
  for (const [name, text] of membersOf(argumentsText))
    if (text !== 'null' && (text !== '""' || required.has(name))) values[name] = variableValue(text);
  return parseTemplate(uriTemplate).expand(values);
}
