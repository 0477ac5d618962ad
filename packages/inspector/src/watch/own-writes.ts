import { basename, dirname, extname, join } from 'node:path';

/** A change to a file, and what the server was doing just then. */
export interface Write {
  path: string;
  /** `script` is code that the command names, and `authored` is a config, a template or prose. */
  kind: 'script' | 'code' | 'authored' | 'data';
  isNew: boolean;
  /** Counts the server's starts, from 1. */
  run: number;
  during: 'start' | 'call' | 'idle' | 'stopped';
  /** Since the server was ready. */
  afterMs: number;
}

/** Runs in a row in which a file changed in the same way. */
interface Streak {
  length: number;
  last: Write;
}

interface History {
  /** It changed while the server was idle, which suggests that the user edits it. */
  isEdited?: boolean;
  /** When a change is the server's. */
  written?: 'when busy' | 'always';
  busy?: Streak;
  idle?: Streak;
  /** For data files only: the streak regardless of what the server was doing. */
  anyTime?: Streak;
}

const BUSY_STREAK = { unknown: 2, edited: 8 };
const TIMER_STREAK = 3;
const TIMER_JITTER_MS = 150;

const AUTHORED =
  /\.(mdx?|rst|html?|css|ya?ml|toml|ini|cfg|conf|env|j2|jinja2?|tmpl|hbs|sql|graphql|proto)$|conf|setting|schema|package|prompt|template|instruction|requirements|openapi/i;
const STATE = /(^|[^a-z])(state|cache|memory|history|sessions?|heartbeat|stats|metrics|logs?)([^a-z]|$)/i;

/** Of a file that is not code, by its name and its folder's. */
export const kindOfData = (path: string): Write['kind'] =>
  AUTHORED.test(join(basename(dirname(path)), basename(path))) ? 'authored' : 'data';

const isBusy = ({ during }: Write) => during === 'start' || during === 'call';

function extended(streak: Streak | undefined, write: Write): Streak {
  if (streak?.last.run === write.run) return streak;
  const isAlike = (last: Write) =>
    isBusy(write) || write.kind === 'data' || Math.abs(last.afterMs - write.afterMs) < TIMER_JITTER_MS;
  const goesOn = streak?.last.run === write.run - 1 && isAlike(streak.last);
  return { length: goesOn ? streak.length + 1 : 1, last: write };
}

function isServerWriteWhenBusy(file: History, write: Write): boolean {
  const { kind, isNew, run, during } = write;
  file.busy = extended(file.busy, write);
  const isKnown = kind === 'script' || file.isEdited;
  const isSuspect = !isKnown && (isNew || (run === 1 && during === 'start'));
  if (!isKnown && (kind === 'data' || kind === 'authored')) file.written = 'always';
  else if (isSuspect || file.busy.length >= BUSY_STREAK[isKnown ? 'edited' : 'unknown']) file.written = 'when busy';
  return file.written !== undefined;
}

function isServerWriteWhenIdle(file: History, write: Write): boolean {
  file.idle = extended(file.idle, write);
  file.isEdited = true;
  // One busy moment is weak evidence, and a save at an idle one outweighs it.
  if (file.busy?.length === 1) file.written = undefined;
  if (write.kind !== 'script' && file.idle.length >= TIMER_STREAK) file.written = 'always';
  return file.written === 'always';
}

/** Guesses from the file and the timing whether the server or the user wrote a file. The system does not report it. */
export class OwnWrites {
  private readonly files = new Map<string, History>();
  private created = { run: 0, paths: new Set<string>() };

  /** Whether a file was created and removed within one run, like the temporary file of an atomic write. */
  isTemporary({ path, isNew, run }: Pick<Write, 'path' | 'isNew' | 'run'>, exists: boolean): boolean {
    if (run !== this.created.run) this.created = { run, paths: new Set() };
    if (isNew) this.created.paths.add(path);
    return !exists && this.created.paths.has(path);
  }

  includes(write: Write): boolean {
    const isStopped = write.during === 'stopped';
    if (write.kind === 'data' && !isStopped && STATE.test(basename(write.path))) return true;
    // A timer may write under a new name each time.
    const key =
      write.isNew && write.during === 'idle' ? join(dirname(write.path), `*${extname(write.path)}`) : write.path;
    const file: History = isStopped ? { isEdited: true } : (this.files.get(key) ?? {});
    this.files.set(key, file);
    if (isStopped) return false;
    if (write.kind === 'data') file.anyTime = extended(file.anyTime, write);
    if ((file.anyTime?.length ?? 0) >= TIMER_STREAK) file.written = 'always';
    return file.written === 'always' || (isBusy(write) ? isServerWriteWhenBusy : isServerWriteWhenIdle)(file, write);
  }
}
