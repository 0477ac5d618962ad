import { dirname, extname, join } from 'node:path';
import { isCode } from './named-files.ts';
import type { FileChange } from './source-watcher.ts';

/** People save code far more often than servers write it. */
const MAX_RESTARTS = { code: 7, other: 3 };
const SAME_MOMENT_MS = 500;

interface FileHistory {
  /** Its latest changes that were all at one moment. */
  streak?: { moment: number; run: number; restarts: number };
  loopMoments: number[];
  changedAt: number;
}

/** Sees a server that restarts itself: run after run, one file changes at the same moment. */
export class RestartLoops {
  private readonly files = new Map<string, FileHistory>();

  /** `activeAt` is when the server last got or answered a call. It is infinite while the server starts. */
  continues(change: FileChange, run: number, activeAt: number): boolean {
    const file = this.historyOf(change);
    // Counting from the file's last change too gives each tick of a timer the same moment.
    const moment = Math.max(0, change.at - Math.max(activeAt, file.changedAt));
    const isSame = (other: number) => Math.abs(other - moment) <= SAME_MOMENT_MS;
    file.changedAt = change.at;
    if (file.loopMoments.some(isSame)) return true;
    if (file.streak?.run === run) return false;
    const streak = file.streak && isSame(file.streak.moment) ? file.streak : { moment, restarts: 0 };
    file.streak = { ...streak, run, restarts: streak.restarts + 1 };
    const isLoop = file.streak.restarts > MAX_RESTARTS[isCode(change.path) ? 'code' : 'other'];
    if (isLoop) file.loopMoments.push(streak.moment);
    return isLoop;
  }

  /** A server may write under a new name each time, so new files of one type in one folder share a history. */
  private historyOf({ path, isNew }: FileChange): FileHistory {
    const key = isNew && !this.files.has(path) ? join(dirname(path), `*${extname(path)}`) : path;
    const file = this.files.get(key) ?? { loopMoments: [], changedAt: 0 };
    this.files.set(key, file).set(path, file);
    return file;
  }
}
