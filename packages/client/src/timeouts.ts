import type { Target } from '@mcp-inspect/protocol';
import { type Conversation, mayBePausedNow } from '@mcp-inspect/trace';

export const DEFAULT_TIMEOUT_MS = 60_000;

interface TimeoutContext {
  target: Target;
  conversation: Conversation;
}

/** The timeout in force now. The user's own comes first, and 0 means none. Without it, a debugger lifts `defaultMs`. */
export function timeoutOf({ target, conversation }: TimeoutContext, defaultMs = DEFAULT_TIMEOUT_MS): number {
  if (target.timeoutMs !== undefined) return target.timeoutMs || Number.POSITIVE_INFINITY;
  return mayBePausedNow(conversation.debugger) ? Number.POSITIVE_INFINITY : defaultMs;
}
