import type { Target } from '@mcp-inspect/trace/target';

/** What only a session that is read from a file has. */
export interface RecordingState {
  startedAt: string;
  /** From 0 to 1. */
  loaded: number;
  /** Another process still writes the file. */
  following: boolean;
}

/** A trace in the state folder. */
export interface PastTrace {
  path: string;
  bytes: number;
  modifiedAt: string;
  startedAt?: string;
  target?: Target;
  isBeingWritten: boolean;
  /** Why it cannot be opened. */
  problem?: string;
}

export interface TraceActions {
  /** The newest `limit`, with the count and size of all. */
  pastTraces(params: { limit: number }): { traces: PastTrace[]; count: number; bytes: number };
  openTrace(params: { path: string }): { session: string };
  deleteTrace(params: { path: string }): void;
}
