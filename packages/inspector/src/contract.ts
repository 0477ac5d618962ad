// What the page and the proxy say to each other over the socket. It is private and changes with any release.

import type { CostQueries } from '@mcp-inspect/checks/cost/costs';
import type { FindingsSummary } from '@mcp-inspect/checks/finding';
import type { findingQueries } from '@mcp-inspect/checks/queries';
import type { diagnosisQueries } from '@mcp-inspect/diagnosis/queries';
import type { Answer, ClientSettings, Question } from '@mcp-inspect/protocol/client-settings';
import type { HeaderList } from '@mcp-inspect/protocol/headers';
import type { ListKind } from '@mcp-inspect/protocol/spec';
import type { Target } from '@mcp-inspect/protocol/target';
import type { BreakpointState } from '@mcp-inspect/tap/breakpoints/decision';
import type { Overview } from '@mcp-inspect/trace/view/connection-queries';
import type { Exchange } from '@mcp-inspect/trace/view/exchange-queries';
import type { traceQueries } from '@mcp-inspect/trace/view/queries';
import type { CallsActions, CallsVersions } from './calls/calls-contract.ts';
import type { ConfigActions, SessionConfigActions } from './configs/config-contract.ts';
import type { RepeatActions, RepeatState } from './repeat/repeat-contract.ts';
import type { RunningTap, TapActions, TapSessionActions, TapState } from './taps/tap-contract.ts';
import type { ExportActions, RecordingState, TraceActions } from './traces/trace-contract.ts';
import type { WatchActions, WatchState } from './watch/watch-contract.ts';

export type * from './calls/calls-contract.ts';
export type { ConfigSource, ListedConfig, ListedServer } from './configs/config-contract.ts';
export type { RepeatState } from './repeat/repeat-contract.ts';
export type * from './taps/tap-contract.ts';
export type * from './traces/trace-contract.ts';

/** The code with which a socket is closed if its first message is not the token. */
export const WRONG_TOKEN = 4401;

/** What only a session of our own has. */
export interface LiveState {
  settings: ClientSettings;
  questions: (Question & { id: number; row: number })[];
  /** URIs of the resources that we follow. */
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
  tracePath?: string;
  /** What is wrong with the trace file or the stored drafts. */
  problem?: string;
  overview: Overview;
  signIn?: SignInState;
  /** The proxy adds it to every session's own state. */
  findings?: FindingsSummary;
  /** Absent where nothing can be sent: the page then only shows. */
  live?: LiveState;
  recording?: RecordingState;
  tap?: TapState;
  /** Absent where no frame can be held. */
  breakpoints?: BreakpointState;
}

export interface AppState {
  version: string;
  cwd: string;
  platform: string;
  sessions: SessionState[];
  taps?: RunningTap[];
  /** Absent where there is no working folder to save calls in. */
  callsVersions?: CallsVersions;
}

export interface RecentTarget {
  /** Masked: secrets are not stored. */
  target: Target;
  /** Whether something was masked, and has to be typed again. */
  needsSecrets: boolean;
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

export interface AppActions {
  /** `replaces` names a session to close first. What is masked in `target` is taken from that session's. */
  connect(params: { target: Target; replaces?: string }): { session: string };
  connectDemo(params: object): { session: string };
  recents(params: object): RecentTarget[];
  forgetRecent(params: { target: Target }): void;
}

export interface SessionActions extends WatchActions, RepeatActions, CallsActions {
  /** Starts the server, or connects to it, again. The log goes on. */
  restart(params: { protocol?: string }): void;
  /** Makes the change that the diagnosis of a failed connection offers, and connects again. */
  applyRemedy(params: object): void;
  disconnect(params: object): void;
  /** Disconnects and takes the session off the page. Its trace stays on disk. */
  closeSession(params: object): void;
  /** Forgets the server's tokens, and connects again. */
  signOut(params: object): void;
  cancelSignIn(params: object): void;
  refresh(params: { kind: ListKind }): void;
  /** A quick call comes back `ended`, and is drawn once. Of any other, the row's `exchange` tells how it goes. */
  request(params: RequestDraft): { row: number; ended?: Exchange };
  previewRequest(params: RequestDraft): RequestPreview;
  /** Sends any text as one frame, unchanged. */
  sendText(params: { text: string }): { row: number };
  /** Sends a row's request again, under a new id. */
  replay(params: { row: number }): { row: number };
  cancel(params: { row: number }): void;
  /** `completion/complete`; no values if the server has none. */
  complete(params: { params: string }): { values: string[] };
  answer(params: { question: number; answer: Answer }): void;
  /** Roots and log level apply at once. Name and capabilities need a restart, up to 2025-11-25. */
  configure(params: { settings: ClientSettings }): void;
  subscribe(params: { uri: string; subscribed: boolean }): void;
  /** Remembered for this server. */
  muteRule(params: { rule: string; muted: boolean }): void;
  drafts(params: object): Record<string, unknown>;
  saveDraft(params: { key: string; value: unknown }): void;
}

type WithSession<Params, Result> = (params: Params & { session: string }) => Result;
type TraceQueries = typeof traceQueries & typeof diagnosisQueries & typeof findingQueries & CostQueries;

export type SessionApi = TapSessionActions &
  ExportActions &
  SessionConfigActions & {
    [Name in keyof TraceQueries]: TraceQueries[Name] extends (view: never, params: infer Params) => infer Result
      ? WithSession<Params, Result>
      : never;
  } & {
    [Name in keyof SessionActions]: WithSession<Parameters<SessionActions[Name]>[0], ReturnType<SessionActions[Name]>>;
  };

export type Api = AppActions & TapActions & ConfigActions & TraceActions & SessionApi;
export type ParamsOf<Name extends keyof Api> = Parameters<Api[Name]>[0];
export type ResultOf<Name extends keyof Api> = ReturnType<Api[Name]>;

export type PageMessage = { id: number; method: string; params: unknown };
export type ProxyMessage =
  | { id: number; result?: unknown; error?: string }
  | { state: AppState }
  | { draft: { session: string; key: string; value: unknown } };
