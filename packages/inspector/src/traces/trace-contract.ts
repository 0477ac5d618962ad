import type { FindingsSnapshot } from '@mcp-inspect/checks/browser';
import type { Translatable } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';
import type { MaskedSecret } from '@mcp-inspect/trace';

/** Extra state for a session that is read from a file. */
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
  problem?: Translatable;
}

export const EXPORT_FORMATS = ['html', 'har', 'jsonl'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportChoice {
  format: ExportFormat;
  mask: boolean;
}

/** What an exported page holds beside the trace. */
export interface ViewerExtras {
  version: string;
  problem?: Translatable;
  findings?: FindingsSnapshot;
}
