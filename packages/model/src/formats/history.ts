import { partsText, textPart } from '../parts.ts';
import type { ModelFormat, ModelMessage, ModelPart, ToolCall, Turn } from '../types.ts';

export interface AnsweredCall extends ToolCall {
  parts: ModelPart[];
  isError: boolean;
}

export interface AssistantStep {
  role: 'assistant';
  text: string;
  reasoning: string;
  /** The turn as it came, if it came from the model that is asked now. */
  raw?: string;
  calls: AnsweredCall[];
}

export type Step = { role: 'user'; parts: ModelPart[] } | AssistantStep;

/** What every format accepts as a call's id. */
const ACCEPTED_ID = /^[\w-]{1,40}$/;
const NOT_RUN = { parts: [textPart('The tool was not run.')], isError: true };

/** Anthropic and Gemini refuse a text that is blank. */
const withoutBlanks = (parts: ModelPart[]) => parts.filter((part) => part.type !== 'text' || part.text.trim());

/**
 * A history as every provider demands it: each call has one result, no result lacks its call, and no message is empty.
 * A turn of another model loses its signatures, which only that model can check.
 */
export function stepsOf(messages: readonly ModelMessage[], api: ModelFormat, model: string): Step[] {
  const steps: Step[] = [];
  const usedIds = new Set<string>();
  let waiting = new Map<string, AnsweredCall>();

  const addTurn = ({ text, reasoning, calls, raw }: Turn, position: number) => {
    waiting = new Map();
    if (!text.trim() && calls.length === 0) return;
    const isOwn = raw?.api === api && raw.model === model;
    const answered = calls.map((call, index) => {
      const keepsId = isOwn || (ACCEPTED_ID.test(call.id) && !usedIds.has(call.id));
      const each = { ...call, id: keepsId ? call.id : `call_m${position}_${index + 1}`, ...NOT_RUN };
      usedIds.add(each.id);
      waiting.set(call.id, each);
      return each;
    });
    steps.push({ role: 'assistant', text, reasoning, raw: isOwn ? raw.text : undefined, calls: answered });
  };
  const addUser = (given: ModelPart[]) => {
    const parts = withoutBlanks(given);
    const last = steps.at(-1);
    // Some chat templates refuse two user messages in a row.
    if (last?.role === 'user') last.parts.push(...parts);
    else if (parts.length > 0) steps.push({ role: 'user', parts });
  };

  for (const [position, message] of messages.entries()) {
    if (message.role === 'assistant') addTurn(message.turn, position);
    else if (message.role === 'user') addUser(message.parts);
    else {
      const call = waiting.get(message.callId);
      waiting.delete(message.callId);
      if (call) Object.assign(call, { parts: withoutBlanks(message.parts), isError: !!message.isError });
      else addUser([textPart(`Result of ${message.name}: ${partsText(message.parts)}`)]);
    }
  }
  return steps;
}
