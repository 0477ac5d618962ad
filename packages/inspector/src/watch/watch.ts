import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { asStarted } from '@mcp-inspect/client';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { note } from '@mcp-inspect/trace';
import type { LiveSession } from '../sessions/live-session.ts';
import { ReachabilityMonitor } from './comeback.ts';
import { isCode, sourcesOfCommand, sourcesOfPaths } from './named-files.ts';
import { kindOfData, OwnWrites, type Write } from './own-writes.ts';
import { ServerActivity } from './server-activity.ts';
import { SourceFollower } from './source-follower.ts';
import type { FileChange } from './source-watcher.ts';
import type { WatchState } from './watch-contract.ts';

/** Lets an editor finish its save, and a build its files. */
const SETTLE_MS = 80;
/** How soon a script that was missing is found. */
const SEARCH_MS = 500;
const MAX_NOTED_WRITES = 10;

function displayPath(path: string): string {
  const near = relative('.', path) || '.';
  return near.startsWith('..') ? path : near;
}

/** Watches a server's source. When on, a save restarts the server. When off, changed files are only reported. */
export class Watch {
  private isOn = false;
  private paths: string[] = [];
  private readonly follower = new SourceFollower({
    onChange: (change) => this.enqueue(change),
    onOpen: () => this.session.changed(),
  });
  private ownWrites = new OwnWrites();
  private readonly notedWrites = new Set<string>();
  private readonly pending = new Map<string, FileChange>();
  private readonly stale = new Set<string>();
  private readonly activity: ServerActivity;
  private readonly reachability: ReachabilityMonitor;
  private search?: NodeJS.Timeout;
  private timer?: NodeJS.Timeout;
  private isRestarting = false;

  constructor(private readonly session: LiveSession) {
    const { client } = session;
    const { conversation } = client;
    this.activity = new ServerActivity(conversation);
    this.reachability = new ReachabilityMonitor(client, {
      onDown: () =>
        this.note(msg('watch.server-down', 'The server has stopped listening. Waiting for it to come back.')),
      onUp: () => this.restart(msg('watch.server-up', 'The server is listening again. Reconnecting.')),
      onRenewed: () => void session.reruns.sendAfter(setImmediate()),
    });
    conversation.observe(({ type }) => {
      if (type !== 'connect') return;
      this.stale.clear();
      this.isRestarting = false;
      this.findSources();
    });
  }

  /** `paths` take the place of what the command names. */
  setEnabled(isOn: boolean, paths: string[] = []): void {
    this.isOn = isOn;
    this.isRestarting = false;
    // Switching off forgets which files the server seemed to write, in case that guess was wrong.
    if (!isOn) this.ownWrites = new OwnWrites();
    this.notedWrites.clear();
    if (paths.length > 0) this.paths = paths;
    clearInterval(this.search);
    if (isOn) {
      this.search = setInterval(() => this.findSources(), SEARCH_MS);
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

  private findSources(): void {
    const { client } = this.session;
    const target = client.launcher?.target ?? client.target;
    const isNamed = this.paths.length > 0 || 'url' in target;
    this.follower.follow(isNamed ? sourcesOfPaths(this.paths) : sourcesOfCommand(asStarted(target)));
  }

  private enqueue(change: FileChange): void {
    if (!this.activity.at(change.at)) return;
    this.pending.set(change.path, { ...change, isNew: (this.pending.get(change.path) ?? change).isNew });
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const each of this.pending.values()) this.classify(each);
      this.pending.clear();
      this.restartIfStale();
    }, SETTLE_MS);
  }

  private classify({ path, at, isNew }: FileChange): void {
    const activity = this.activity.at(at);
    if (!activity || this.isRestarting) return;
    if (this.ownWrites.isTemporary({ path, isNew, run: activity.run }, existsSync(path))) return;
    if (!this.ownWrites.includes({ path, kind: this.kindOf(path), isNew, ...activity })) this.stale.add(path);
    else if (this.isOn && !this.notedWrites.has(path) && this.notedWrites.size < MAX_NOTED_WRITES) {
      this.notedWrites.add(path);
      this.note(
        msg('watch.own-write', 'No restart for {path}: the server seems to write it.', { path: displayPath(path) }),
      );
    }
  }

  private kindOf(path: string): Write['kind'] {
    const { files, anyFile } = this.follower.sources;
    if (isCode(path)) return files.includes(path) ? 'script' : 'code';
    // A file given to --watch is one that the user edits.
    return anyFile && files.includes(path) ? 'authored' : kindOfData(path);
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
