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

/** Adds the request's log row, the connection count when the run ended, and whether a restart interrupted the run. */
export type WithRunInfo<Result> = Result & { row?: number; connection?: number; wasInterrupted?: boolean };

export interface SavedResults {
  results: WithRunInfo<CallResult>[];
  /** The names of the calls that the present run has yet to finish. */
  waiting: string[];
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
