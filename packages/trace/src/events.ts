// The events of trace format version 1. Readers keep what they do not know, so a new event type or optional field
// needs no new version; a changed meaning does.
import type { Coded, Translatable } from '@mcp-inspect/i18n/translatable';
import { fromCoded, toCoded } from '@mcp-inspect/i18n/translatable';
import type { Failure } from '@mcp-inspect/protocol/failure';
import type { HeaderList } from '@mcp-inspect/protocol/headers';
import type { Side } from '@mcp-inspect/protocol/message';
import type { Facts } from './facts.ts';

export type TransportName = 'stdio' | 'http' | 'sse';

/** Bytes from the wire. If they are not UTF-8, `base64` holds them and `text` is only a likeness. */
export interface Content {
  text: string;
  base64?: string;
  /** How a stdio line ended, when not with a plain newline. */
  eol?: '\r\n' | '';
}

/** Our own words in an event: the English, which any reader can show, and its code for translation. */
export interface Worded {
  text: string;
  textCoded?: Coded;
}

export interface FrameFields extends Content {
  type: 'frame';
  from: Side;
  /** The `http-request` whose response carried this frame. */
  http?: number;
  /** The `id` of the SSE event that it was. */
  sseId?: string;
  /** The `server/discover` that tells the eras apart: an error in reply is no fault. */
  probe?: true;
  /** The resource template that a URI was made from. */
  template?: string;
  /** Tells apart the host sessions that share a tap: an id means something only within its scope. */
  scope?: number;
  /** Written or edited at a breakpoint, so not the work of the side that it is `from`. */
  byHand?: true;
}

export const RELEASE_ACTIONS = ['continue', 'edit', 'drop', 'delay', 'answer'] as const;
export type ReleaseAction = (typeof RELEASE_ACTIONS)[number];

/** What a request of OAuth's is for: the resource's or the issuer's metadata, a client, or a token. */
export type AuthPurpose = 'resource' | 'issuer' | 'registration' | 'token';

/** What may be known of a token without having it. */
export interface TokenFacts {
  issuer: string;
  clientId: string;
  scope?: string;
  requestedScope?: string;
  expiresAt?: string;
  /** If the token is a JWT. */
  audience?: string;
  refreshable: boolean;
}

/** A step of signing in that is no HTTP request of ours. */
export interface AuthFields extends Worded {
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
  | { type: 'http-error'; request: number; message: string; code?: string }
  | { type: 'process-start'; command: string; args: string[]; cwd: string; env: Record<string, string>; pid?: number }
  | { type: 'process-exit'; code: number | null; signal: string | null }
  | { type: 'connect'; transport: TransportName; reason?: string; tap?: true }
  | { type: 'ready'; revision: string }
  | { type: 'close'; failure?: Failure }
  | { type: 'abandon'; request: number; failure: Failure }
  | ({ type: 'hold'; from: Side; filter: string; frame?: number } & Content)
  | { type: 'release'; hold: number; action: ReleaseAction; text?: string; delayMs?: number; reason?: string }
  | ({ type: 'investigation'; facts: Facts } & Worded)
  | ({ type: 'note' } & Worded);

/** `seq` counts from 1; `t` is monotonic milliseconds since the trace began. */
export type TraceEvent = { seq: number; t: number } & EventFields;
export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;

export const worded = (text: Translatable): Worded => ({ text: text.english, textCoded: toCoded(text) });

export const wordsOf = ({ text, textCoded }: Worded): Translatable => fromCoded(text, textCoded);

export const note = (text: Translatable): EventFields => ({ type: 'note', ...worded(text) });
