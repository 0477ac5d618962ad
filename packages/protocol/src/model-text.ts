import { objectText } from '@mcp-inspect/json/compose';
import { sliceAt } from '@mcp-inspect/json/slices';

/** What each API calls a tool's input schema. */
const SCHEMA_KEYS = { Anthropic: 'input_schema', OpenAI: 'parameters', Gemini: 'parametersJsonSchema' };
export type ModelApi = keyof typeof SCHEMA_KEYS;
export const MODEL_APIS = Object.keys(SCHEMA_KEYS) as ModelApi[];

/** A listed tool as a host passes it to a model API: its title, annotations and output schema stay behind. */
export function modelDefinition(tool: string, api: ModelApi = 'Anthropic'): string {
  return objectText({
    type: api === 'OpenAI' ? '"function"' : undefined,
    name: sliceAt(tool, ['name']),
    description: sliceAt(tool, ['description']),
    [SCHEMA_KEYS[api]]: sliceAt(tool, ['inputSchema']),
  });
}
