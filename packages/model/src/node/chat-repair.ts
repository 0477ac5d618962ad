// A reply goes back to the model as it came. But some providers parse the arguments in a history, and refuse the whole
// request if the model once wrote some that are not JSON. The chat could then never go on.
import { msg } from '@mcp-inspect/i18n';
import { findSyntaxProblem } from '@mcp-inspect/json';
import type { ModelFailure, ModelMessage, ToolCall } from '../types.ts';

export const REPAIRING = msg(
  'chat.repairing-history',
  'The provider may have refused the earlier arguments that are not JSON. Asking again with empty arguments in their place.',
);

const isBroken = (call: ToolCall) => findSyntaxProblem(call.arguments || '{}') !== undefined;
const needsRepair = (message: ModelMessage) => message.role === 'assistant' && message.turn.calls.some(isBroken);

export const mayBeRepaired = ({ code }: ModelFailure, messages: ModelMessage[]): boolean =>
  (code === 'request-refused' || code === 'provider-error') && messages.some(needsRepair);

export function repair(message: ModelMessage): ModelMessage {
  if (message.role !== 'assistant' || !needsRepair(message)) return message;
  const calls = message.turn.calls.map((call) => (isBroken(call) ? { ...call, arguments: '{}' } : call));
  return { role: 'assistant', turn: { ...message.turn, calls, raw: undefined } };
}
