// The events of trace format version 1. Readers keep unknown event types and optional fields, so adding them
// needs no new version. Changing the meaning of an existing type or field does.
import { type Coded, fromCoded, type Translatable, toCoded, verbatim } from '@mcp-inspect/i18n';
import type { Failure, HeaderList, Side } from '@mcp-inspect/protocol';
import type { AppFields } from './app-events.ts';
import type { ChatFields } from './chat-events.ts';
import type { Facts } from './facts.ts';
import type { ModelEventFields } from './model-events.ts';
import type { SecretPosition } from './secret-positions.ts';
import type { SubscriptionFields } from './subscription-events.ts';

export type TransportName = 'stdio' | 'http' | 'sse';

/** Bytes from the wire. If they are not UTF-8, `base64` holds them and `text` is a lossy decoding. */
export interface Content {
  text: string;
  base64?: string;
  /** How a stdio line ended, when not with a plain newline. */
  eol?: '\r\n' | '';
}

/** Text that mcp-inspect wrote: the English, which any reader can show, and its code for translation. */
export interface TextFields {
  text: string;
  textCoded?: Coded;
}

/** Why mcp-inspect did something that the user did not ask for: the English, and its code for translation. */
interface ReasonFields {
  reason?: string;
  reasonCoded?: Coded;
}

export interface FrameFields extends Content {
  type: 'frame';
  from: Side;
  /** The `seq` of the `http-request` whose response carried this frame. */
  http?: number;
  /** The `id` of the SSE event that carried this frame. */
  sseId?: string;
  /** Its SSE event had no empty line after it when the stream ended, so other clients drop it. */
  unfinished?: true;
  /** Marks the `server/discover` that checks the protocol version. An older server may answer it with an error. */
  probe?: true;
  /** The resource template that a URI was made from. */
  template?: string;
  /** The `app-open` of the MCP App's view that asked for this request. */
  view?: number;
  /** The `subscription-start` that this request belongs to. */
  subscription?: number;
  /** Identifies the host session when several share a tap. A request id is unique only within its scope. */
  scope?: number;
  /** The user wrote or edited this frame at a breakpoint, so the side in `from` is not responsible for it. */
  byHand?: true;
  /** `tap --watch` wrote this frame, in the name of the side in `from`. */
  byTap?: true;
}

export const RELEASE_ACTIONS = ['continue', 'edit', 'drop', 'delay', 'answer'] as const;
export type ReleaseAction = (typeof RELEASE_ACTIONS)[number];

/** What an OAuth request asks for: resource metadata, issuer metadata, a client registration, or a token. */
export type AuthPurpose = 'resource' | 'issuer' | 'registration' | 'token';

/** The details of a token that are safe to record. The token itself is never among them. */
export interface TokenFacts {
  issuer: string;
  clientId: string;
  scope?: string;
  requestedScope?: string;
  expiresAt?: string;
  /** Known only if the token is a JWT. */
  audience?: string;
  refreshable: boolean;
}

/** A sign-in step. The HTTP requests of a sign-in are recorded as `http-request` events instead. */
export interface AuthFields extends TextFields {
  type: 'auth';
  step: 'challenge' | 'prompt' | 'authorize' | 'callback' | 'token' | 'stored' | 'failed' | 'signed-out';
  advice?: string;
  adviceCoded?: Coded;
  /** The `http-request` that was refused. */
  request?: number;
  /** Where the browser went, masked. */
  url?: string;
  token?: TokenFacts;
}

export type EventFields =
  | FrameFields
  | AuthFields
  | ChatFields
  | AppFields
  | SubscriptionFields
  | ModelEventFields
  | ({ type: 'stdout'; glued?: true; cut?: true; log?: true } & Content)
  | ({ type: 'stderr'; probe?: true } & Content)
  | {
      type: 'http-request';
      method: string;
      url: string;
      headers: HeaderList;
      frame?: number;
      text?: string;
      auth?: AuthPurpose;
    }
  | { type: 'http-response'; request: number; status: number; statusText: string; headers: HeaderList }
  | ({ type: 'http-body'; request: number; sseEvent?: string; sseId?: string } & Content)
  | { type: 'http-error'; request: number; message: string; messageCoded?: Coded; code?: string }
  | {
      type: 'process-start';
      command: string;
      args: string[];
      cwd: string;
      env: Record<string, string>;
      pid?: number;
      /** What the program was built with, if its command line does not show that. */
      language?: string;
    }
  | { type: 'process-exit'; code: number | null; signal: string | null }
  | ({ type: 'connect'; transport: TransportName; tap?: true } & ReasonFields)
  | { type: 'ready'; revision: string }
  | { type: 'close'; failure?: Failure }
  | { type: 'abandon'; request: number; failure: Failure }
  | ({ type: 'hold'; from: Side; filter: string; frame?: number } & Content)
  | ({ type: 'release'; hold: number; action: ReleaseAction; text?: string; delayMs?: number } & ReasonFields)
  | ({ type: 'investigation'; facts: Facts } & TextFields)
  | ({ type: 'note' } & TextFields);

/** `seq` counts from 1; `t` is monotonic milliseconds since the trace began. */
export type TraceEvent = { seq: number; t: number; secrets?: SecretPosition[] } & EventFields;
export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;

export const textFields = (text: Translatable): TextFields => ({ text: text.english, textCoded: toCoded(text) });

/** An event's text, as a translatable message. */
export const eventText = ({ type = '', text, textCoded }: TextFields & { type?: string }): Translatable =>
  // Only these types are older than codes. In any other, text without a code is a server's or a view's own.
  textCoded || ['note', 'auth', 'investigation'].includes(type) ? fromCoded(text, textCoded) : verbatim(text);

export const note = (text: Translatable): EventFields => ({ type: 'note', ...textFields(text) });

export const reasonFields = (reason: Translatable | undefined): ReasonFields =>
  reason ? { reason: reason.english, reasonCoded: toCoded(reason) } : {};

export const reasonOf = ({ reason, reasonCoded }: ReasonFields): Translatable | undefined =>
  reason ? fromCoded(reason, reasonCoded) : undefined;
