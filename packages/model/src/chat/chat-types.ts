// What the page shows of a chat. All of it is derived from events. A turn's id is the `seq` of its first event.
import type { Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import type { Status } from '@mcp-inspect/protocol';
import type { ArgumentsFit, AttachmentRef, CallAction, ChatToolRef, Decider, TurnOutcome } from '@mcp-inspect/trace';
import type { Turn } from '../types.ts';

export const CHAT_LIMITS = {
  /** Requests to the model for one message. */
  defaultSteps: 10,
  maxSteps: 100,
  /** Calls that are handled from one reply of the model. */
  callsPerStep: 50,
  /** What a model is given of one result or attachment. */
  givenCharacters: 50_000,
  givenImages: 8,
  imageBytes: 5_000_000,
  attachments: 20,
  /** What a view holds of a text that the model was given. */
  previewCharacters: 2000,
};

/** In a recording that was cut short, the last turn stays `running` or `waiting`. */
export type TurnState = 'running' | 'waiting' | TurnOutcome;

export interface ChatSummary {
  /** The id of its first turn. */
  id: number;
  /** The start of its first message. */
  title: string;
  turnCount: number;
  /** Of its newest turn. */
  state: TurnState;
}

/** A turn's place in its chat. Turns with the same `parent` are branches: an edited message, or one asked again. */
export interface TurnNode {
  id: number;
  parent?: number;
  state: TurnState;
  /** Changes whenever `chatTurn` would give something new. */
  version: number;
}

/** The shape of a chat, small enough to ask for at every event. */
export interface ChatTree {
  id: number;
  /** Oldest first. */
  turns: TurnNode[];
}

export interface ArgumentsCheck {
  fit: ArgumentsFit;
  /** What does not fit, or why it was not checked. With `fits`, these are formats that some hosts would refuse. */
  problems: { path: JsonPath; message: Translatable }[];
}

export interface GivenView {
  /** The start of the text. `chatGiven` returns all of it. */
  preview: string;
  /** Characters in the whole text. */
  length: number;
  images: number;
  /** What was cut or left out. */
  omitted: Translatable[];
}

/**
 * - `streaming`: the model is still writing it. `unfinished`: the reply ended early, or a damaged trace lacks its result.
 * - `queued`: an earlier call of the same reply has not ended. `waiting`: it needs a decision.
 */
export type CallState = 'streaming' | 'unfinished' | 'queued' | 'waiting' | 'running' | 'done';

export interface CallView {
  /** For `chatDecide` and `chatGiven`. Absent while `streaming` or `unfinished`. */
  id?: number;
  state: CallState;
  /** As the model wrote it. */
  name: string;
  /** Absent if no such tool was offered. */
  tool?: ChatToolRef;
  /** Exactly as the model wrote them, so far. They may not be JSON. */
  arguments: string;
  check?: ArgumentsCheck;
  decision?: { action: CallAction; by: Decider };
  /** What the user sent instead. */
  edited?: { arguments: string; check?: ArgumentsCheck };
  /** The log row of the `tools/call`. `session` is absent if the row is in the same trace as the chat. */
  sent?: { row: number; session?: string };
  /** `status` is absent if no call was sent. `isError` is what the model was told. */
  result?: { status?: Status; isError: boolean; given: GivenView };
}

/** One reply of the model, and its calls. */
export interface StepView {
  /** The log row of the exchange with the model. */
  row: number;
  /** While it waits to try again: why the last attempt failed, and how many have. */
  retry?: { cause: Translatable; delayMs: number; count: number };
  isStreaming: boolean;
  text: string;
  reasoning: string;
  calls: CallView[];
  usage?: Turn['usage'];
  stopReason?: Turn['stopReason'];
  /** Absent while streaming. */
  durationMs?: number;
}

export interface TurnView extends TurnNode {
  chat: number;
  purpose: 'chat' | 'eval';
  /** The user's message. */
  text: string;
  attachments: (AttachmentRef & { given: GivenView })[];
  model: string;
  toolCount: number;
  /** Which connection to the server this was. It grows with each restart. */
  connection: number;
  /** The same for the other servers whose tools were offered, by session. */
  otherConnections: Record<string, number>;
  steps: StepView[];
  /** The sum over the steps that reported any. */
  usage?: Turn['usage'];
  /** From the message to the end, with any time spent waiting for the user. Absent until it has ended. */
  durationMs?: number;
  /** Why it `failed`: the cause and the fix. */
  problem?: Translatable;
}

/** What the model was offered in a turn. */
export interface TurnSetup {
  system: string;
  tools: ChatToolRef[];
  maxSteps: number;
}

/** How a log row belongs to a chat. */
export interface ChatLinks {
  chat: number;
  turn: number;
  purpose: 'chat' | 'eval';
  /** For a `tools/call`: the row of the model's reply that asked for it. */
  causedBy?: number;
  /** For an exchange with a model: the calls that it caused. */
  calls: { tool: string; row: number; session?: string }[];
}

/** What to do with a call. `skip` ends the turn, and runs neither this call nor the ones after it. */
export type CallDecision =
  | { action: 'run' }
  | { action: 'edit'; arguments: string }
  | { action: 'answer'; text: string; isError?: boolean }
  | { action: 'refuse'; reason?: string }
  | { action: 'skip' };
