// What a host passes to a model: a tool's definition, and the content of a result.
import { asArray, asObject, isString, objectText, type PlainObject, sliceAt } from '@mcp-inspect/json';

/** What each API calls a tool's input schema. */
const SCHEMA_KEYS = { Anthropic: 'input_schema', OpenAI: 'parameters', Gemini: 'parametersJsonSchema' };
export type ModelApi = keyof typeof SCHEMA_KEYS;
export const MODEL_APIS = Object.keys(SCHEMA_KEYS) as ModelApi[];

/** A tool as a host passes it to a model API, without its title, annotations and output schema. */
export function modelDefinition(tool: string, api: ModelApi = 'Anthropic'): string {
  return objectText({
    type: api === 'OpenAI' ? '"function"' : undefined,
    name: sliceAt(tool, ['name']),
    description: sliceAt(tool, ['description']),
    [SCHEMA_KEYS[api]]: sliceAt(tool, ['inputSchema']),
  });
}

/** The content blocks of a parsed result, in order. An embedded resource stands for its block. */
export function modelBlocks(result: unknown): PlainObject[] {
  const { content, contents, messages } = asObject(result);
  return [...asArray(content), ...asArray(contents), ...asArray(messages).map((each) => asObject(each).content)]
    .map(asObject)
    .map((block) => asObject(block.resource ?? block));
}

/** The texts that a model reads of a parsed `tools/call`, `resources/read` or `prompts/get` result, in order. */
export const modelTexts = (result: unknown): string[] =>
  modelBlocks(result)
    .map(({ text }) => text)
    .filter(isString);
