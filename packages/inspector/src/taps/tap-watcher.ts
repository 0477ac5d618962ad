import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import type { StateFolder } from '../state/state-folder.ts';
import { tracesFolderChangedAt, withHeader } from '../traces/past-traces.ts';
import { type Announcement, readAnnouncements } from './announcements.ts';

export interface TapScan {
  running: Announcement[];
  /** The traces of taps not seen before, the oldest first. */
  newTraces: string[];
}

/**
 * Finds taps in the state folder. It also reads new traces, because a tap whose server crashes at once may end between
 * two scans.
 */
export class TapWatcher {
  private known?: Set<string>;
  /** The folder's modification time at the last scan that identified every trace. */
  private scannedChangeTime?: number;

  constructor(private readonly folder: StateFolder) {}

  async scan(): Promise<TapScan> {
    const running = await readAnnouncements(this.folder);
    const changedAt = await tracesFolderChangedAt(this.folder);
    if (changedAt !== undefined && changedAt === this.scannedChangeTime) return { running, newTraces: [] };
    const names = (await readdir(this.folder.path('traces')).catch(() => [])).filter((name) => name.endsWith('.jsonl'));
    const isRunning = (name: string) => running.some(({ tracePath }) => basename(tracePath) === name);
    this.known ??= new Set(names.filter((name) => !isRunning(name)));
    const { known } = this;
    const newTraces = [];
    for (const name of names.filter((each) => !known.has(each)).sort()) {
      const path = this.folder.path('traces', name);
      const { tap, problem } = await withHeader({ path });
      // A file's header may not be written yet.
      if (!problem) known.add(name);
      if (tap) newTraces.push(path);
    }
    this.scannedChangeTime = names.every((name) => known.has(name)) ? changedAt : undefined;
    return { running, newTraces };
  }
}
