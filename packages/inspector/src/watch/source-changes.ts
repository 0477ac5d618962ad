import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { isCode, type Sources } from './named-files.ts';
import { RestartLoops } from './restart-loops.ts';
import { SourceFollower } from './source-follower.ts';
import type { FileChange } from './source-watcher.ts';
import type { WatchState } from './watch-contract.ts';

/** Waits for an editor or a build to finish writing files. */
const DEBOUNCE_MS = 80;
/** How often to look for source files that were missing. */
const RESCAN_INTERVAL_MS = 500;
const MAX_LISTED = 20;

type Stale = NonNullable<WatchState['stale']>;

interface Handlers {
  findSources(): Sources;
  /** The watcher has been opened or replaced. */
  onOpen(): void;
  /** Files have changed. Those that need a restart are in `state().stale`. */
  onChanges(): void;
  onLoop(text: Translatable): void;
}

function displayPath(path: string): string {
  const relativePath = relative('.', path) || '.';
  return relativePath.startsWith('..') ? path : relativePath;
}

export const describeRestart = ({ path, count }: Stale): Translatable =>
  msg('watch.restarting', '{others, plural, =0 {{path} changed.} other {{path} and # more changed.}} Restarting.', {
    path,
    others: count - 1,
  });

/** The source files that changed since a server started, apart from those that it keeps writing itself. */
export class SourceChanges {
  /** While this is set, changes are ignored: the coming start reads them anyway. */
  isRestarting = false;
  private restartsOnSave = false;
  private readonly follower = new SourceFollower({
    onChange: (change) => this.enqueue(change),
    onOpen: () => this.handlers.onOpen(),
  });
  private loops = new RestartLoops();
  /** Files that changed since the server started, but were ignored to avoid a restart loop. */
  private readonly looping = new Set<string>();
  private readonly pending = new Map<string, FileChange>();
  private readonly stale = new Set<string>();
  /** The files that the last `catchUp` found. */
  private scanned: string[] = [];
  private rescanTimer?: NodeJS.Timeout;
  private timer?: NodeJS.Timeout;
  private run = 0;
  private startedAt = Number.POSITIVE_INFINITY;
  private activeAt = Number.POSITIVE_INFINITY;

  constructor(private readonly handlers: Handlers) {}

  /** Loops are detected, and missing sources looked for, only while a save restarts the server. */
  setRestartsOnSave(isOn: boolean): void {
    this.restartsOnSave = isOn;
    this.isRestarting = false;
    // Reset loop detection when Watch is toggled: a user who saves at regular intervals can look like a loop.
    this.loops = new RestartLoops();
    for (const path of this.looping) this.stale.add(path);
    this.looping.clear();
    clearInterval(this.rescanTimer);
    if (!isOn) return;
    this.follower.skipDelay();
    this.rescanTimer = setInterval(() => this.rescanSources(), RESCAN_INTERVAL_MS);
  }

  state(): Pick<WatchState, 'paths' | 'limit' | 'looping' | 'stale'> {
    const { files, folders } = this.follower.sources;
    const [path] = this.stale;
    return {
      paths: [...files, ...folders].map(displayPath),
      limit: this.follower.limit,
      looping: [...this.looping].slice(0, MAX_LISTED).map(displayPath),
      stale: path === undefined ? undefined : { path: displayPath(path), count: this.stale.size },
    };
  }

  /** Call this just before the server starts. */
  markStart(): void {
    this.run++;
    this.startedAt = Date.now();
    this.activeAt = Number.POSITIVE_INFINITY;
    this.stale.clear();
    this.looping.clear();
    this.isRestarting = false;
    this.follower.follow(this.handlers.findSources());
  }

  /** Call this when a start has ended, and when a call begins or ends. */
  markActivity(): void {
    this.activeAt = Date.now();
  }

  /** Reads the sources' times from the disk, because a watcher reports a save some time after it. */
  async catchUp(): Promise<void> {
    const { scanSources, removedAt } = await import('./scan-sources.ts');
    const times = scanSources(this.handlers.findSources());
    const known = [...this.scanned, ...this.follower.sources.files];
    this.scanned = [...times.keys()];
    for (const path of known) if (!times.has(path) && !existsSync(path)) times.set(path, removedAt(path));
    // A time in the future is from another clock. `Date.now` is rounded down, and a file's time is not.
    const now = Date.now() + 1;
    const changed = [...times].filter(([path, at]) => at >= this.startedAt && at <= now && !this.stale.has(path));
    let isEdited = false;
    for (const [path, at] of changed) {
      // A script that saves and calls in turn looks like a loop. But a server seldom writes code between calls.
      if (isCode(path) && at > this.activeAt && !this.isRestarting) {
        this.looping.delete(path);
        this.stale.add(path);
        isEdited = true;
      } else if (!this.looping.has(path) && !this.pending.has(path)) this.enqueue({ path, at, isNew: false });
    }
    if (isEdited) this.handlers.onChanges();
    if (this.timer) await sleep(DEBOUNCE_MS);
  }

  async close(): Promise<void> {
    this.setRestartsOnSave(false);
    await this.follower.close();
    clearTimeout(this.timer);
  }

  /**
   * Looks for the sources again. Also reports removed files, because the old watcher may be replaced before it reports
   * them.
   */
  private rescanSources(): void {
    const before = this.follower.sources.files;
    this.follower.follow(this.handlers.findSources());
    const gone = before.filter((path) => !this.follower.sources.files.includes(path));
    for (const path of gone) this.enqueue({ path, at: Date.now(), isNew: false });
  }

  private enqueue(change: FileChange): void {
    if (change.at < this.startedAt) return;
    this.pending.set(change.path, { ...change, isNew: (this.pending.get(change.path) ?? change).isNew });
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const each of this.pending.values()) this.classifyChange(each);
      this.pending.clear();
      this.handlers.onChanges();
    }, DEBOUNCE_MS);
  }

  private classifyChange(change: FileChange): void {
    const { path, at, isNew } = change;
    const isTemporary = isNew && !existsSync(path);
    // A server that starts after the change already has the new code.
    if (at < this.startedAt || this.isRestarting || isTemporary) return;
    if (!this.restartsOnSave || !this.loops.recordAndDetectLoop(change, this.run, this.activeAt)) this.stale.add(path);
    else {
      if (this.looping.size === 0)
        this.handlers.onLoop(
          msg('watch.loop', 'No restart for {path}: it changes at the same moment in every run.', {
            path: displayPath(path),
          }),
        );
      this.looping.add(path);
    }
  }
}
