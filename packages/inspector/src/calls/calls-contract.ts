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

export type WithRunInfo<Result> = Result & {
  /** The request's log row. */
  row?: number;
  /** The id of the session that holds the row, if the call was sent on another connection. */
  sentOn?: string;
  /** The connection count when the run ended. */
  connection?: number;
  /** A restart interrupted the run. */
  wasInterrupted?: boolean;
};

export interface SavedResults {
  results: WithRunInfo<CallResult>[];
  /** The names of the calls that the present run has yet to finish. */
  waiting: string[];
  /** The ids of the open sessions that serve as other connections. */
  others: string[];
}

/** The cases generated for a tool with given options, and the results of the cases sent so far. */
export interface CaseSet {
  id: number;
  cases: Case[];
  results: WithRunInfo<CaseResult>[];
  running: boolean;
}

/**
 * Where a call to save comes from: a log row, or a request. With `withReply`, the reply is copied from the latest row
 * that has the same request.
 */
export type CallSource = { row: number } | { method: string; params?: string; withReply: boolean };
