// The types of the operations in `chat-operations.ts`.
import type { CallDecision, ModelChoice } from '@mcp-inspect/model';
import type { AttachmentRef } from '@mcp-inspect/trace';

export type {
  ArgumentsCheck,
  CallView,
  ChatSummary,
  ChatTree,
  GivenView,
  StepView,
  TurnNode,
  TurnView,
} from '@mcp-inspect/model';

export interface OfferedTool {
  session: string;
  server: string;
  /** The server's own name for it. */
  tool: string;
  /** The name that the model sees. Absent if the tool is only for the server's app, and so is never offered. */
  name?: string;
  description?: string;
  /** The server's claim, in `readOnlyHint`. */
  isReadOnly: boolean;
}

export interface ChatOffer {
  /** The default system prompt: the servers' instructions. */
  system: string;
  tools: OfferedTool[];
}

export interface ChatServerChoice {
  session: string;
  /** Tools that are not offered to the model, by the server's own names. So a new tool is offered. */
  without?: string[];
  /** Tools that run without asking. */
  allow?: string[];
}

/** A resource or a prompt is fetched when the message is sent. What a view said is in `arguments`. */
export interface ChatAttachment {
  session: string;
  kind: AttachmentRef['kind'];
  id: string;
  arguments?: string;
}

/**
 * With no `chat`, it starts one. To go on, give the last turn as `parent`. To edit a turn or ask again, give that
 * turn's own `chat` and `parent`. The tools and instructions are always those that the servers have now.
 */
export interface ChatMessage {
  chat?: number;
  parent?: number;
  text: string;
  attachments?: ChatAttachment[];
  model: ModelChoice;
  servers: ChatServerChoice[];
  /** Replaces the default of `ChatOffer`. */
  system?: string;
  /** Runs tools with `readOnlyHint` without asking. */
  trustReadOnly?: boolean;
  maxSteps?: number;
}

/** With `always`, the tool runs without asking for the rest of the turn. For later turns, add it to `allow`. */
export type ChatDecision = Exclude<CallDecision, { action: 'run' | 'skip' }> | { action: 'run'; always?: boolean };
