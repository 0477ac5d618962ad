import type { Translatable } from '@mcp-inspect/i18n';
export interface WatchState {
  isOn: boolean;
  /** The files and folders that are watched, from the working folder. */
  paths: string[];
  /** What is not watched, and why. */
  limit?: Translatable;
  /** The first of the files that changed since the server started, and how many did. */
  stale?: { path: string; count: number };
  /** Files that have changed with no restart, because they were keeping a restart loop going. */
  looping: string[];
  /** An HTTP server has stopped listening. */
  isAway?: boolean;
  /** The row that is sent again after a restart, for each entry that the user chose. */
  reruns: Record<string, number>;
}
