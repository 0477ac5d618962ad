import { translate } from '@mcp-inspect/i18n/translate';
import { arrayText, itemsOf, objectText, sliceAt, stringAt } from '@mcp-inspect/json';
import { draftToJson, type FormDraft } from '@mcp-inspect/schema';

export interface ToolUse {
  id: string;
  name: string;
  input?: FormDraft;
}

/** The reply that the user types in place of a model. */
export interface SamplingReply {
  text: string;
  model: string;
  /** If absent, it is derived from the content. */
  stopReason?: string;
  toolUses: ToolUse[];
}

export const BLANK_REPLY: SamplingReply = { text: '', model: 'human', toolUses: [] };

export const offeredTools = (params: string) =>
  itemsOf(sliceAt(params, ['tools'])).map((tool) => ({
    name: stringAt(tool, ['name']) ?? '',
    description: stringAt(tool, ['description']),
    schema: sliceAt(tool, ['inputSchema']) ?? '{}',
  }));

export const stopReasonOf = ({ stopReason, toolUses }: SamplingReply): string =>
  stopReason ?? (toolUses.length > 0 ? 'toolUse' : 'endTurn');

export function samplingResult(params: string, reply: SamplingReply): { text: string } | { problem: string } {
  const tools = offeredTools(params);
  const blocks = reply.text || reply.toolUses.length === 0 ? [JSON.stringify({ type: 'text', text: reply.text })] : [];
  for (const { id, name, input } of reply.toolUses) {
    const json = draftToJson(tools.find((tool) => tool.name === name)?.schema ?? '{}', input);
    if ('problem' in json) return { problem: `${name}: ${translate(json.problem)}` };
    blocks.push(
      objectText({ type: '"tool_use"', id: JSON.stringify(id), name: JSON.stringify(name), input: json.text }),
    );
  }
  return {
    text: objectText({
      role: '"assistant"',
      // Older revisions accept only a single block, not an array.
      content: reply.toolUses.length > 0 ? arrayText(blocks) : blocks[0],
      model: JSON.stringify(reply.model),
      stopReason: JSON.stringify(stopReasonOf(reply)),
    }),
  };
}
