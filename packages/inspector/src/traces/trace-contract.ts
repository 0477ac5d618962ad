import type { FindingsSnapshot } from '@mcp-inspect/checks/snapshot';
import type { Target } from '@mcp-inspect/protocol/target';
import type { MaskedSecret } from '@mcp-inspect/trace/format';

/** What only a session that is read from a file has. */
export interface RecordingState {
  startedAt: string;
  /** From 0 to 1. */
  loaded: number;
  /** Another process still writes the file. */
  following: boolean;
  masked?: MaskedSecret[];
}

/** A trace in the state folder. */
export interface PastTrace {
  path: string;
  bytes: number;
  modifiedAt: string;
  startedAt?: string;
  target?: Target;
  tap?: true;
  isBeingWritten: boolean;
  /** Why it cannot be opened. */
  problem?: string;
}

export interface TraceActions extends UploadActions {
  /** The newest `limit`, with the count and size of all. */
  pastTraces(params: { limit: number }): { traces: PastTrace[]; count: number; bytes: number };
  openTrace(params: { path: string }): { session: string };
  deleteTrace(params: { path: string }): void;
}

export interface UploadActions {
  /** The first piece has no `upload`, and is refused unless it starts a trace. */
  uploadPiece(params: { upload?: number; base64: string }): { upload: number };
  openUpload(params: { upload: number }): { session: string };
}

export type ExportFormat = 'html' | 'jsonl' | 'har';

export interface ExportChoice {
  format: ExportFormat;
  mask: boolean;
}

export interface ExportActions {
  /** What an export would mask. */
  findSecrets(params: { session: string }): MaskedSecret[];
  startExport(params: { session: string } & ExportChoice): { download: number };
  /** The next piece of the file's text, or null after the last. */
  exportPiece(params: { session: string; download: number }): string | null;
}

/** What an exported page holds beside the trace. */
export interface ViewerExtras {
  version: string;
  problem?: string;
  findings?: FindingsSnapshot;
}
