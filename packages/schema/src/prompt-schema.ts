import { itemsOf, objectText, sliceAt, stringAt } from '@mcp-inspect/json';

export interface Parameter {
  name: string;
  required: boolean;
  /** Keywords with their exact text. */
  schema: Record<string, string | undefined>;
}

export const schemaOfParameters = (parameters: Parameter[]): string =>
  objectText({
    type: '"object"',
    properties: objectText(new Map(parameters.map(({ name, schema }) => [name, objectText(schema)]))),
    required: JSON.stringify([...new Set(parameters.filter(({ required }) => required).map(({ name }) => name))]),
  });

/** A prompt's arguments, which are all strings, as a JSON Schema. */
export function schemaOfPrompt(promptText: string): string {
  const parameters = itemsOf(sliceAt(promptText, ['arguments'])).flatMap((argument) => {
    const name = stringAt(argument, ['name']);
    const description = sliceAt(argument, ['description']);
    const schema = { type: '"string"', title: sliceAt(argument, ['title']), description };
    return name === undefined ? [] : { name, required: sliceAt(argument, ['required']) === 'true', schema };
  });
  return schemaOfParameters(parameters);
}
