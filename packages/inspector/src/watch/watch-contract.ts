import type { Translatable } from '@mcp-inspect/i18n';
export interface WatchState {
  isOn: boolean;
  /** The watched files and folders. Those inside the working folder are relative to it. */
  paths: string[];
  /** What is not watched, and why. */
  limit?: Translatable;
  /** The first of the files that changed since the server started, and how many did. */
  stale?: { path: string; count: number };
  /** Changed files that did not trigger a restart, because they were causing a restart loop. */
  looping: string[];
  /** An HTTP server has stopped listening. */
  isAway?: boolean;
  /** The row that is sent again after a restart, for each entry that the user chose. */
  reruns: Record<string, number>;
}
