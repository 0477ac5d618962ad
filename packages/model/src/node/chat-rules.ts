import type { Decided, ProposedCall } from './chat-loop.ts';
import type { ChatTool } from './chat-tools.ts';

export interface CallRules {
  isAllowed(tool: ChatTool): boolean;
  trustReadOnly?: boolean;
}

/** The decision about a call that needs no question. A call to an unknown tool needs none, since it is never sent. */
export function decideByRule({ tool }: Pick<ProposedCall, 'tool'>, rules: CallRules): Decided | undefined {
  if (!tool) return { action: 'run', by: 'rule' };
  if (rules.isAllowed(tool)) return { action: 'run', by: 'allowed' };
  return rules.trustReadOnly && tool.isReadOnly ? { action: 'run', by: 'read-only' } : undefined;
}
