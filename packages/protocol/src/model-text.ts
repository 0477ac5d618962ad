// What a host passes to a model: a tool's definition, and the content of a result.
import { asArray, asObject, asString, isString, objectText, type PlainObject, sliceAt } from '@mcp-inspect/json';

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

export interface ModelContent {
  /** The text of text blocks and of text resources, in order. */
  texts: string[];
  /** The URIs of resource links. The model gets the link, and not the resource. */
  links: string[];
  /** How many images, audio clips and binary resources there are. */
  mediaCount: number;
}

/** The content blocks of a parsed result, in order. An embedded resource stands for its block. */
export function modelBlocks(result: unknown): PlainObject[] {
  const { content, contents, messages } = asObject(result);
  return [...asArray(content), ...asArray(contents), ...asArray(messages).map((each) => asObject(each).content)]
    .map(asObject)
    .map((block) => asObject(block.resource ?? block));
}

export const modelTexts = (blocks: PlainObject[]): string[] => blocks.map(({ text }) => text).filter(isString);

/** What a model reads of a parsed `tools/call`, `resources/read` or `prompts/get` result, except `structuredContent`. */
export function modelContent(result: unknown): ModelContent {
  const blocks = modelBlocks(result);
  return {
    texts: modelTexts(blocks),
    links: blocks.flatMap(({ type, uri }) => (type === 'resource_link' ? (asString(uri) ?? []) : [])),
    mediaCount: blocks.filter(({ data, blob }) => (data ?? blob) !== undefined).length,
  };
}
