import type { CallResult, Case, CaseResult, SavedCall } from '@mcp-inspect/calls';
import type { Translatable } from '@mcp-inspect/i18n';

/** Counters that increase at each change, so that the page knows when to fetch again. */
export interface CallsVersions {
  file: number;
  runs: number;
}

export interface SavedCalls {
  path: string;
  calls: SavedCall[];
  /** Why the file cannot be used. Nothing is written to it then. */
  problem?: Translatable;
}

/** With the row of the log that holds what was sent, and the count of connections when its run ended, by itself or at a restart. */
export type Logged<Result> = Result & { row?: number; connection?: number; wasInterrupted?: boolean };

export interface SavedResults {
  results: Logged<CallResult>[];
  /** The names of the calls that the present run has yet to finish. */
  waiting: string[];
}

/** A tool's cases for some options, and the results of as many as have been sent. */
export interface CaseSet {
  id: number;
  cases: Case[];
  results: Logged<CaseResult>[];
  running: boolean;
}

/** A row of the log, or a request; `withReply` takes the reply of the latest row that sent the same. */
export type CallSource = { row: number } | { method: string; params?: string; withReply: boolean };
