// The `chat` events. A turn is one message of the user and all that follows from it. Its id is the `seq` of its `ask`.

import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { isObject, isString, type JsonPath, type PlainObject } from '@mcp-inspect/json';
import { STATUSES, type Status } from '@mcp-inspect/protocol';
import type { TextFields } from './events.ts';

/** What a model was given of a result or an attachment. Images are only counted: their data is in the request. */
export interface GivenFields {
  text: string;
  images: number;
  /** What was cut or left out. */
  omitted: TextFields[];
}

/** A server of a chat. `session` is absent on the command line. */
export interface ChatServerRef {
  server: string;
  session?: string;
}

/**
 * `name` is what the model sees, and `tool` is the server's own name. A server in another trace has a `connection`,
 * which grows with each restart.
 */
export type ChatToolRef = ChatServerRef & { name: string; tool: string; connection?: number };

/**
 * `id` is a resource's URI, a prompt's name, or the tool whose view spoke. `arguments` is JSON text: a prompt's
 * arguments, or the params that the view sent.
 */
export type AttachmentRef = ChatServerRef & {
  kind: 'resource' | 'prompt' | 'view-context' | 'view-message';
  id: string;
  arguments?: string;
};

const FITS = ['fits', 'violates', 'malformed', 'unknown-tool', 'not-checked'] as const;
/** Whether arguments fit the tool's input schema. `malformed` means that they are not a JSON object. */
export type ArgumentsFit = (typeof FITS)[number];

export interface CheckFields {
  fit: ArgumentsFit;
  problems: (TextFields & { path: JsonPath })[];
}

const ACTIONS = ['run', 'edit', 'answer', 'refuse', 'skip'] as const;
export type CallAction = (typeof ACTIONS)[number];
/** Who decided: the user, a list of allowed tools, a trusted `readOnlyHint`, or a rule such as the limit on steps. */
export type Decider = 'user' | 'allowed' | 'read-only' | 'rule';

const OUTCOMES = ['answered', 'stopped', 'max-steps', 'skipped', 'failed'] as const;
/** `skipped` means that the turn ended at the model's calls without running them, as an eval does. */
export type TurnOutcome = (typeof OUTCOMES)[number];

export type ChatFields = { type: 'chat' } & (
  | {
      step: 'ask';
      purpose: 'chat' | 'eval';
      /** The first turn of the chat. Absent in that turn itself. */
      chat?: number;
      /** The turn before this one. Turns of one chat with the same parent are branches. */
      parent?: number;
      text: string;
      attachments: (AttachmentRef & { given: GivenFields })[];
      model: string;
      system: string;
      tools: ChatToolRef[];
      maxSteps: number;
    }
  /** `request` is a `model-request`. */
  | { step: 'request'; turn: number; request: number }
  /** `text` is the arguments as the model wrote them, and `index` the call's position in the model's reply. */
  | { step: 'call'; turn: number; request: number; index: number; name: string; text: string; check: CheckFields }
  | {
      step: 'decision';
      turn: number;
      call: number;
      action: CallAction;
      by: Decider;
      /** For `edit`: the user's arguments, and their check. */
      text?: string;
      check?: CheckFields;
      /** The `tools/call`, if one was sent: its `seq` and log row, and its session if that is another trace's. */
      sent?: { seq: number; row: number; session?: string };
    }
  /** `outcome` is absent if no call was sent. */
  | { step: 'result'; turn: number; call: number; outcome?: Status; isError: boolean; given: GivenFields }
  | { step: 'end'; turn: number; outcome: TurnOutcome; problem?: TextFields }
);

const areIntegers = (...values: unknown[]) => values.every(Number.isInteger);
const isOneOf = (values: readonly string[], value: unknown) => values.some((each) => each === value);
const isListOf = (value: unknown, isItem: (item: PlainObject) => boolean) =>
  Array.isArray(value) && value.every((item) => isObject(item) && isItem(item));
const isNote = (value: unknown) => isObject(value) && isString(value.text);
const isGiven = (value: unknown) =>
  isObject(value) && isString(value.text) && areIntegers(value.images) && isListOf(value.omitted, isNote);
const isCheck = (value: unknown) =>
  isObject(value) &&
  isOneOf(FITS, value.fit) &&
  isListOf(value.problems, (problem) => isNote(problem) && Array.isArray(problem.path));
const isServerRef = ({ server, session = '' }: PlainObject) => isString(server) && isString(session);

/** Checks the fields that the views need. A step of a later release passes, and the views ignore it. */
export function isChatEvent(event: PlainObject): boolean {
  switch (event.step) {
    case 'ask':
      return (
        [event.text, event.model, event.system, event.purpose].every(isString) &&
        areIntegers(event.chat ?? 0, event.parent ?? 0, event.maxSteps) &&
        isListOf(event.tools, (tool) => isServerRef(tool) && isString(tool.name) && isString(tool.tool)) &&
        isListOf(event.attachments, (each) => isServerRef(each) && isString(each.id) && isGiven(each.given))
      );
    case 'request':
      return areIntegers(event.turn, event.request);
    case 'call':
      return (
        areIntegers(event.turn, event.request, event.index) &&
        [event.name, event.text].every(isString) &&
        isCheck(event.check)
      );
    case 'decision': {
      const { sent = { seq: 0, row: 0 }, check } = event;
      const isSent = isObject(sent) && areIntegers(sent.seq, sent.row) && isString(sent.session ?? '');
      const isDecision = areIntegers(event.turn, event.call) && isOneOf(ACTIONS, event.action) && isString(event.by);
      return isDecision && isSent && (check === undefined || isCheck(check));
    }
    case 'result':
      return areIntegers(event.turn, event.call) && isOneOf(STATUSES, event.outcome ?? 'ok') && isGiven(event.given);
    case 'end':
      return areIntegers(event.turn) && isOneOf(OUTCOMES, event.outcome) && isNote(event.problem ?? { text: '' });
    default:
      return isString(event.step);
  }
}

/** A chat event in one line of the log. */
export function describeChatEvent(event: ChatFields): Translatable {
  if (event.step !== 'ask') return verbatim(JSON.stringify(event));
  return event.purpose === 'eval'
    ? msg('log.eval-run', 'Eval run: {text}', { text: event.text })
    : msg('log.chat-message', 'Chat message: {text}', { text: event.text });
}
