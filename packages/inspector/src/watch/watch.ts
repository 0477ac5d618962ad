import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { withEffectiveCwd } from '@mcp-inspect/client';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { isRunMethod } from '@mcp-inspect/protocol';
import { note, type Observer } from '@mcp-inspect/trace';
import type { LiveSession } from '../sessions/live-session.ts';
import { sourcesOfCommand, sourcesOfPaths } from './named-files.ts';
import { ReachabilityMonitor } from './reachability.ts';
import { RestartLoops } from './restart-loops.ts';
import { SourceFollower } from './source-follower.ts';
import type { FileChange } from './source-watcher.ts';
import type { WatchState } from './watch-contract.ts';

/** Waits for an editor or a build to finish writing files. */
const DEBOUNCE_MS = 80;
/** How often to look for source files that were missing. */
const RESCAN_INTERVAL_MS = 500;
const MAX_LISTED = 20;

function displayPath(path: string): string {
  const relativePath = relative('.', path) || '.';
  return relativePath.startsWith('..') ? path : relativePath;
}

/** Watches a server's source. When on, a save restarts the server. When off, changed files are only reported. */
export class Watch {
  private isOn = false;
  private paths: string[] = [];
  private readonly follower = new SourceFollower({
    onChange: (change) => this.enqueue(change),
    onOpen: () => this.session.changed(),
  });
  private loops = new RestartLoops();
  /** Files that changed since the server started, but were ignored to avoid a restart loop. */
  private readonly looping = new Set<string>();
  private readonly pending = new Map<string, FileChange>();
  private readonly stale = new Set<string>();
  private readonly reachability: ReachabilityMonitor;
  private rescanTimer?: NodeJS.Timeout;
  private timer?: NodeJS.Timeout;
  private isRestarting = false;
  private startedAt = Number.POSITIVE_INFINITY;
  private activeAt = Number.POSITIVE_INFINITY;

  constructor(private readonly session: LiveSession) {
    const { client } = session;
    this.reachability = new ReachabilityMonitor(client, {
      onDown: () =>
        this.note(msg('watch.server-down', 'The server has stopped listening. Waiting for it to come back.')),
      onUp: () => this.restart(msg('watch.server-up', 'The server is listening again. Reconnecting.')),
      onSessionRenewed: () => void session.reruns.sendAfter(setImmediate()),
    });
    client.conversation.observe(this.observe);
  }

  /** If `paths` are given, they are watched instead of the sources found in the command. */
  setEnabled(isOn: boolean, paths: string[] = []): void {
    this.isOn = isOn;
    this.isRestarting = false;
    // Reset loop detection when Watch is toggled: a user who saves at regular intervals can look like a loop.
    this.loops = new RestartLoops();
    for (const path of this.looping) this.stale.add(path);
    this.looping.clear();
    if (paths.length > 0) this.paths = paths;
    clearInterval(this.rescanTimer);
    if (isOn) {
      this.rescanTimer = setInterval(() => this.rescanSources(), RESCAN_INTERVAL_MS);
      this.reachability.start();
    } else this.reachability.stop();
    this.restartIfStale();
  }

  state(): WatchState {
    const { files, folders } = this.follower.sources;
    const [path] = this.stale;
    return {
      isOn: this.isOn,
      paths: [...files, ...folders].map(displayPath),
      limit: this.follower.limit,
      looping: [...this.looping].slice(0, MAX_LISTED).map(displayPath),
      stale: path === undefined ? undefined : { path: displayPath(path), count: this.stale.size },
      isAway: this.isOn && this.reachability.isDown,
      reruns: Object.fromEntries(this.session.reruns.rows),
    };
  }

  async close(): Promise<void> {
    this.setEnabled(false);
    await this.follower.close();
    clearTimeout(this.timer);
  }

  private readonly observe: Observer = ({ type, seq }, placements) => {
    const { firstSeq, phase } = this.session.client.conversation.connection;
    const startsOrEndsCall = placements.some(({ message, verdict }) =>
      verdict ? verdict.status !== 'pending' : isRunMethod(message.method),
    );
    if (type === 'ready' || type === 'close' || (startsOrEndsCall && phase === 'ready')) this.activeAt = Date.now();
    // A later `connect` of the same attempt may reach a process that is already running.
    if (type !== 'connect' || seq !== firstSeq) return;
    this.startedAt = Date.now();
    this.activeAt = Number.POSITIVE_INFINITY;
    this.stale.clear();
    this.looping.clear();
    this.isRestarting = false;
    this.findSources();
  };

  private findSources(): void {
    const { client } = this.session;
    const target = client.launcher?.target ?? client.target;
    const isNamed = this.paths.length > 0 || 'url' in target;
    this.follower.follow(isNamed ? sourcesOfPaths(this.paths) : sourcesOfCommand(withEffectiveCwd(target)));
  }

  /**
   * Looks for the sources again. Also reports removed files, because the old watcher may be replaced before it reports
   * them.
   */
  private rescanSources(): void {
    const before = this.follower.sources.files;
    this.findSources();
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
      this.restartIfStale();
    }, DEBOUNCE_MS);
  }

  private classifyChange(change: FileChange): void {
    const { path, at, isNew } = change;
    const isTemporary = isNew && !existsSync(path);
    // A server that starts after the change already has the new code.
    if (at < this.startedAt || this.isRestarting || isTemporary) return;
    const run = this.session.client.conversation.connection.count;
    if (!this.isOn || !this.loops.recordAndDetectLoop(change, run, this.activeAt)) this.stale.add(path);
    else {
      if (this.looping.size === 0)
        this.note(
          msg('watch.loop', 'No restart for {path}: it changes at the same moment in every run.', {
            path: displayPath(path),
          }),
        );
      this.looping.add(path);
    }
  }

  private restartIfStale(): void {
    const { stale } = this.state();
    const isDisconnected = this.session.client.conversation.connection.phase === 'closed';
    if (this.isOn && stale && !isDisconnected && !this.isRestarting) {
      const params = { path: stale.path, others: stale.count - 1 };
      this.restart(
        this.reachability.url
          ? msg(
              'watch.reconnecting',
              '{others, plural, =0 {{path} changed.} other {{path} and # more changed.}} Reconnecting.',
              params,
            )
          : msg(
              'watch.restarting',
              '{others, plural, =0 {{path} changed.} other {{path} and # more changed.}} Restarting.',
              params,
            ),
      );
    }
    this.session.changed();
  }

  private restart(reason: Translatable): void {
    this.isRestarting = true;
    this.note(reason);
    void this.session.connect().then(() => {
      if (this.session.client.conversation.connection.phase === 'closed') this.isRestarting = false;
    });
  }

  private note(text: Translatable): void {
    this.session.client.recorder.record(note(text));
  }
}
