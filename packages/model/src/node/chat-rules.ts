import type { Decided, ProposedCall } from './chat-loop.ts';
import type { ChatTool } from './chat-tools.ts';

export interface CallRules {
  isAllowed(tool: ChatTool): boolean;
  trustReadOnly?: boolean;
}

/** Replaces `all` with every tool's name. If a tool is named `all`, it means only that tool. */
export function allowedNames(allow: string[], tools: Pick<ChatTool, 'tool'>[]): string[] {
  const names = tools.map(({ tool }) => tool);
  return allow.includes('all') && !names.includes('all')
    ? [...new Set([...allow.filter((name) => name !== 'all'), ...names])]
    : allow;
}

/** The decision about a call that needs no question. A call to an unknown tool needs none, since it is never sent. */
export function decideByRule({ tool }: Pick<ProposedCall, 'tool'>, rules: CallRules): Decided | undefined {
  if (!tool) return { action: 'run', by: 'rule' };
  if (rules.isAllowed(tool)) return { action: 'run', by: 'allowed' };
  return rules.trustReadOnly && tool.isReadOnly ? { action: 'run', by: 'read-only' } : undefined;
}
