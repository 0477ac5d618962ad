/** A change to a file, and what the server was doing just then. */
export interface Write {
  path: string;
  /** `script` is code that the command names. */
  kind: 'script' | 'code' | 'data';
  isNew: boolean;
  /** Counts the server's starts, from 1. */
  run: number;
  during: 'start' | 'call' | 'idle' | 'stopped';
  /** Since the server was ready. */
  afterMs: number;
}

interface History {
  /** It has changed while the server did nothing, as a person's files do. */
  isEdited?: boolean;
  /** When a change is the server's. */
  written?: 'when busy' | 'always';
  /** Runs in a row in which it changed in the same way. */
  streak: number;
  last?: Write;
}

const BUSY_STREAK = { unknown: 2, edited: 8 };
const TIMER_STREAK = 3;
const TIMER_JITTER_MS = 150;

const isBusy = ({ during }: Write) => during === 'start' || during === 'call';

function repeats(last: Write | undefined, write: Write): boolean {
  if (last?.run !== write.run - 1 || isBusy(last) !== isBusy(write)) return false;
  return isBusy(write) || Math.abs(last.afterMs - write.afterMs) < TIMER_JITTER_MS;
}

/** No system tells who wrote a file, so the server's own writes are told from saves by when they happen. */
export class OwnWrites {
  private readonly files = new Map<string, History>();

  includes(write: Write): boolean {
    const file = this.files.get(write.path) ?? { streak: 0 };
    this.files.set(write.path, file);
    if (write.during === 'stopped') {
      this.files.set(write.path, { streak: 0, isEdited: true });
      return false;
    }
    const isServers = () => file.written === 'always' || (file.written === 'when busy' && isBusy(write));
    if (isServers()) return true;
    if (file.last?.run !== write.run) {
      file.streak = repeats(file.last, write) ? file.streak + 1 : 1;
      file.last = write;
    }
    if (isBusy(write)) file.written = this.judgeBusy(write, file);
    else if (write.kind !== 'script' && file.streak >= TIMER_STREAK) file.written = 'always';
    else file.isEdited = true;
    return isServers();
  }

  private judgeBusy({ kind, isNew, run, during }: Write, { isEdited, streak }: History): History['written'] {
    if (kind === 'script' || isEdited) return streak >= BUSY_STREAK.edited ? 'when busy' : undefined;
    if (kind === 'data') return 'always';
    return isNew || (run === 1 && during === 'start') || streak >= BUSY_STREAK.unknown ? 'when busy' : undefined;
  }
}
