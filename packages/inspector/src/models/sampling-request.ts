import { itemsOf, objectText, sliceAt, stringAt, typeOf, withDefaults, withMember } from '@mcp-inspect/json';
import {
  endpointOf,
  type ModelChoice,
  type ModelMessage,
  type ModelPart,
  type ModelRequest,
  partsText,
  resultParts,
  type ToolNames,
  toolNames,
} from '@mcp-inspect/model';

type Names = ToolNames<{ name: string; definition: string }>;

/** OpenAI's Responses API refuses a lower limit. */
const MIN_RESPONSES_TOKENS = 16;

const typeOfBlock = (block: string) => stringAt(block, ['type']);
const partsOf = (block: string): ModelPart[] => resultParts(`{"content":[${block}]}`);

function blocksOf(message: string): string[] {
  const content = sliceAt(message, ['content']);
  if (content === undefined) return [];
  return typeOf(content) === 'array' ? itemsOf(content) : [content];
}

function messagesOf(params: string, names: Names): ModelMessage[] {
  const calledNames = new Map<string, string>();
  return itemsOf(sliceAt(params, ['messages'])).flatMap((message): ModelMessage[] => {
    const blocks = blocksOf(message);
    const ofType = (type: string) => blocks.filter((block) => typeOfBlock(block) === type);
    const parts = blocks.filter((block) => !typeOfBlock(block)?.startsWith('tool_')).flatMap(partsOf);
    if (stringAt(message, ['role']) === 'assistant') {
      const calls = ofType('tool_use').map((block) => {
        const [id = '', name = ''] = [stringAt(block, ['id']), stringAt(block, ['name'])];
        return { id, name: names.modelNameOf(name) ?? name, arguments: sliceAt(block, ['input']) ?? '{}' };
      });
      for (const { id, name } of calls) calledNames.set(id, name);
      return [{ role: 'assistant', turn: { text: partsText(parts), reasoning: '', calls } }];
    }
    const results = ofType('tool_result').map((block): ModelMessage => {
      const callId = stringAt(block, ['toolUseId']) ?? '';
      const isError = sliceAt(block, ['isError']) === 'true';
      return { role: 'tool', callId, name: calledNames.get(callId) ?? '', parts: resultParts(block), isError };
    });
    return parts.length > 0 ? [...results, { role: 'user', parts }] : results;
  });
}

/** The request for a model that the params of `sampling/createMessage` describe. */
export function samplingRequest(params: string): { request: ModelRequest; names: Names } {
  const names = toolNames(
    itemsOf(sliceAt(params, ['tools'])).map((definition) => ({
      name: stringAt(definition, ['name']) ?? '',
      definition,
    })),
  );
  const tools = names.tools.map(({ modelName, definition }) => ({ name: modelName, definition }));
  return { request: { system: stringAt(params, ['systemPrompt']), tools, messages: messagesOf(params, names) }, names };
}

/** Adds the server's `maxTokens` and `toolChoice` to the extra body. What the user wrote there wins. */
export function withSamplingLimits(choice: ModelChoice, params: string): ModelChoice {
  const { api, provider } = endpointOf(choice);
  const body = choice.extraBody?.trim() || '{}';
  const given = sliceAt(params, ['maxTokens']);
  const limit = given !== undefined && /^[1-9]\d{0,8}$/.test(given) ? given : undefined;
  const mode = itemsOf(sliceAt(params, ['tools'])).length > 0 ? stringAt(params, ['toolChoice', 'mode']) : undefined;
  const forMode = (required: string, none: string) =>
    mode === 'required' ? required : mode === 'none' ? none : undefined;

  const extraBodies = {
    chat: () => {
      const usesNewName = provider?.id === 'openai' || sliceAt(body, ['max_completion_tokens']) !== undefined;
      const limitName = usesNewName ? 'max_completion_tokens' : 'max_tokens';
      return withDefaults(body, { [limitName]: limit, tool_choice: forMode('"required"', '"none"') });
    },
    responses: () =>
      withDefaults(body, {
        max_output_tokens: limit && String(Math.max(Number(limit), MIN_RESPONSES_TOKENS)),
        tool_choice: forMode('"required"', '"none"'),
      }),
    anthropic: () =>
      withDefaults(body, { max_tokens: limit, tool_choice: forMode('{"type":"any"}', '{"type":"none"}') }),
    gemini: () => {
      const config = forMode('{"mode":"ANY"}', '{"mode":"NONE"}');
      const generation = withDefaults(sliceAt(body, ['generationConfig']), { maxOutputTokens: limit });
      return withDefaults(withMember(body, 'generationConfig', generation), {
        toolConfig: config && objectText({ functionCallingConfig: config }),
      });
    },
  };
  return { ...choice, extraBody: extraBodies[api]() };
}
