// What the page and the proxy say to each other over the socket. It is private and changes with any release.

import type { FindingsSummary } from '@mcp-inspect/checks/browser';
import type { Translatable } from '@mcp-inspect/i18n';
import type { ClientSettings, HeaderList, Target } from '@mcp-inspect/protocol';
import type { BreakpointState } from '@mcp-inspect/tap/browser';
import type { Overview } from '@mcp-inspect/trace';
import type { CallsVersions } from './calls/calls-contract.ts';
import type { ModelsState } from './models/model-contract.ts';
import type { InputOf, OutputOf } from './operations/operation.ts';
import type { operations } from './operations/table.ts';
import type { RepeatState } from './repeat/repeat-contract.ts';
import type { RunningTap, TapState } from './taps/tap-contract.ts';
import type { RecordingState } from './traces/trace-contract.ts';
import type { WatchState } from './watch/watch-contract.ts';

export type * from './app-views/app-contract.ts';
export type * from './calls/calls-contract.ts';
export type * from './chats/chat-contract.ts';
export type { ConfigSource, ListedConfig, ListedServer } from './configs/config-contract.ts';
export type * from './evals/eval-contract.ts';
export type * from './models/model-contract.ts';
export type { RepeatState } from './repeat/repeat-contract.ts';
export type * from './taps/tap-contract.ts';
export type * from './traces/trace-contract.ts';

/** The code with which a socket is closed if its first message is not the token. */
export const WRONG_TOKEN = 4401;

/** Small enough to push on every change. `questionParams` gives its content. */
export interface WaitingQuestion {
  id: number;
  method: string;
  /** A hash of the question. Identical questions have the same digest. */
  digest: string;
  row: number;
  /** The rows of the calls that may have asked it. Up to 2025-11-25 a question does not name its call. */
  askers: number[];
}

/** State of a session in which mcp-inspect is the client. */
export interface LiveState {
  /** What `--session` calls it in a terminal. */
  name?: string;
  settings: ClientSettings;
  /** The name under which this server's drafts are stored. It stays the same when mcp-inspect restarts. */
  draftsName?: string;
  questions: WaitingQuestion[];
  /** URIs of the subscribed resources. */
  subscriptions: string[];
  watch: WatchState;
  /** The latest repeat of a call. */
  repeat?: RepeatState;
}

/** A sign-in that waits for the user. */
export interface SignInState {
  issuer: string;
  scope?: string;
  isStepUp: boolean;
  /** For the link to `/oauth/start`. */
  ticket: string;
  /** Known once the link has been followed. */
  redirectUrl?: string;
}

export interface SessionState {
  id: string;
  /** Masked. */
  target?: Target;
  /** Masked. The command that started the server, if `target` is the URL of a server that we started. */
  launched?: Target;
  tracePath?: string;
  /** The time at which `t` was 0. A recording has it in `recording`. */
  startedAt?: string;
  /** What is wrong with the trace file or the stored drafts. */
  problem?: Translatable;
  overview: Overview;
  signIn?: SignInState;
  findings?: FindingsSummary;
  /** Absent for a read-only session. */
  live?: LiveState;
  recording?: RecordingState;
  tap?: TapState;
  /** Absent if the session does not support breakpoints. */
  breakpoints?: BreakpointState;
}

export interface AppState {
  version: string;
  cwd: string;
  platform: string;
  sessions: SessionState[];
  taps?: RunningTap[];
  /** Absent in an exported page. */
  models?: ModelsState;
  /** Absent where there is no working folder to save calls in. */
  callsVersions?: CallsVersions;
  /** Increases whenever an eval's report changes. */
  evalsVersion?: number;
}

export interface RecentTarget {
  /** Masked: secrets are not stored. */
  target: Target;
  /** Whether something was masked, and has to be typed again. */
  needsSecrets: boolean;
  /** An earlier release stored its folder as a relative path, which may now be another project's. */
  needsFolder?: boolean;
  usedAt: string;
}

export interface RequestDraft {
  method: string;
  /** Exact JSON. The session adds to `_meta` only what is not there. */
  params?: string;
  template?: string;
}

export interface RequestPreview {
  /** The frame as it would be sent now. */
  text: string;
  /** Over Streamable HTTP: where to, and with which headers, masked. */
  http?: { url: string; headers: HeaderList };
}

export type Api = typeof operations;
export type ParamsOf<Name extends keyof Api> = InputOf<Api[Name]>;
export type ResultOf<Name extends keyof Api> = Awaited<OutputOf<Api[Name]>>;

/** The operations that take the id of a session. */
export type SessionApi = {
  [Name in keyof Api as ParamsOf<Name> extends { session: string } ? Name : never]: Api[Name];
};

export type PageMessage = { id: number; method: string; params: unknown };
export type ProxyMessage =
  | { id: number; result?: unknown; error?: Translatable }
  | { state: AppState }
  | { draft: { session: string; key: string; value: unknown } };
export type { FrameSource } from './source/stack-source.ts';
