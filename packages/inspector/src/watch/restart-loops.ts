import { dirname, extname, join } from 'node:path';
import { isCode } from './named-files.ts';
import type { FileChange } from './source-watcher.ts';

/** Code files get a higher limit: they are usually changed by the user, and rarely by the server. */
const MAX_RESTARTS = { code: 7, other: 3 };
const DELAY_TOLERANCE_MS = 500;

interface FileHistory {
  /** How many restarts in a row this file caused with the same `delay`. `run` is the last run that was counted. */
  streak?: { delay: number; run: number; restarts: number };
  loopDelays: number[];
  changedAt: number;
}

/** Detects a server that triggers its own restart: in every run, the same file changes after the same delay. */
export class RestartLoops {
  private readonly files = new Map<string, FileHistory>();

  /**
   * Records a change, and returns whether it is part of a restart loop. `run` counts the server's starts. The delay is
   * measured from `activeAt`, when the server last got or answered a call. While the server starts, `activeAt` is
   * Infinity, which makes the delay 0.
   */
  recordAndDetectLoop(change: FileChange, run: number, activeAt: number): boolean {
    const file = this.historyOf(change);
    // Also measure from the file's last change, so that writes by a timer all have the same delay.
    const delay = Math.max(0, change.at - Math.max(activeAt, file.changedAt));
    const isSame = (other: number) => Math.abs(other - delay) <= DELAY_TOLERANCE_MS;
    file.changedAt = change.at;
    if (file.loopDelays.some(isSame)) return true;
    if (file.streak?.run === run) return false;
    const streak = file.streak && isSame(file.streak.delay) ? file.streak : { delay, restarts: 0 };
    file.streak = { ...streak, run, restarts: streak.restarts + 1 };
    const isLoop = file.streak.restarts > MAX_RESTARTS[isCode(change.path) ? 'code' : 'other'];
    if (isLoop) file.loopDelays.push(streak.delay);
    return isLoop;
  }

  /** A server may write under a new name each time, so new files of one type in one folder share a history. */
  private historyOf({ path, isNew }: FileChange): FileHistory {
    const key = isNew && !this.files.has(path) ? join(dirname(path), `*${extname(path)}`) : path;
    const file = this.files.get(key) ?? { loopDelays: [], changedAt: 0 };
    this.files.set(key, file).set(path, file);
    return file;
  }
}
