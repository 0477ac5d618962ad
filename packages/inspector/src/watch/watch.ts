import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { asStarted } from '@mcp-inspect/client/stdio/desktop';
import type { LiveSession } from '../sessions/live-session.ts';
import { Comeback } from './comeback.ts';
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

function shown(path: string): string {
  const near = relative('.', path) || '.';
  return near.startsWith('..') ? path : near;
}

/** Follows a server's source. Switched on, it restarts the server at a save; off, it only knows what is newer. */
export class Watch {
  private isOn = false;
  private paths: string[] = [];
  private readonly follower = new SourceFollower({
    onChange: (change) => this.take(change),
    onOpen: () => this.session.changed(),
  });
  private ownWrites = new OwnWrites();
  private readonly notedWrites = new Set<string>();
  private readonly unjudged = new Map<string, FileChange>();
  private readonly stale = new Set<string>();
  private readonly activity: ServerActivity;
  private readonly comeback: Comeback;
  private search?: NodeJS.Timeout;
  private timer?: NodeJS.Timeout;
  private isRestarting = false;

  constructor(private readonly session: LiveSession) {
    const { client } = session;
    const { conversation } = client;
    this.activity = new ServerActivity(conversation);
    this.comeback = new Comeback(client, {
      onAway: () => this.note('The server has stopped listening. Waiting for it to come back.'),
      onBack: () => this.restart('The server is listening again. Reconnecting.'),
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
  turn(isOn: boolean, paths: string[] = []): void {
    this.isOn = isOn;
    this.isRestarting = false;
    // Switching off is the way out of a wrong guess.
    if (!isOn) this.ownWrites = new OwnWrites();
    this.notedWrites.clear();
    if (paths.length > 0) this.paths = paths;
    clearInterval(this.search);
    if (isOn) {
      this.search = setInterval(() => this.findSources(), SEARCH_MS);
      this.comeback.start();
    } else this.comeback.stop();
    this.restartIfStale();
  }

  state(): WatchState {
    const { files, folders } = this.follower.sources;
    const [path] = this.stale;
    return {
      isOn: this.isOn,
      paths: [...files, ...folders].map(shown),
      limit: this.follower.limit,
      stale: path === undefined ? undefined : { path: shown(path), count: this.stale.size },
      isAway: this.isOn && this.comeback.isAway,
      reruns: Object.fromEntries(this.session.reruns.rows),
    };
  }

  async close(): Promise<void> {
    this.turn(false);
    await this.follower.close();
    clearTimeout(this.timer);
  }

  private findSources(): void {
    const { client } = this.session;
    const target = client.launcher?.target ?? client.target;
    const isNamed = this.paths.length > 0 || 'url' in target;
    this.follower.follow(isNamed ? sourcesOfPaths(this.paths) : sourcesOfCommand(asStarted(target)));
  }

  private take(change: FileChange): void {
    if (!this.activity.at(change.at)) return;
    this.unjudged.set(change.path, { ...change, isNew: (this.unjudged.get(change.path) ?? change).isNew });
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const each of this.unjudged.values()) this.judge(each);
      this.unjudged.clear();
      this.restartIfStale();
    }, SETTLE_MS);
  }

  private judge({ path, at, isNew }: FileChange): void {
    const activity = this.activity.at(at);
    if (!activity || this.isRestarting) return;
    if (this.ownWrites.isFleeting({ path, isNew, run: activity.run }, existsSync(path))) return;
    if (!this.ownWrites.includes({ path, kind: this.kindOf(path), isNew, ...activity })) this.stale.add(path);
    else if (this.isOn && !this.notedWrites.has(path) && this.notedWrites.size < MAX_NOTED_WRITES) {
      this.notedWrites.add(path);
      this.note(`No restart for ${shown(path)}: the server seems to write it.`);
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
      const others = stale.count > 1 ? ` and ${stale.count - 1} more` : '';
      this.restart(`${stale.path}${others} changed. ${this.comeback.url ? 'Reconnecting' : 'Restarting'}.`);
    }
    this.session.changed();
  }

  private restart(why: string): void {
    this.isRestarting = true;
    this.note(why);
    void this.session.connect().then(() => {
      if (this.session.client.conversation.connection.phase === 'closed') this.isRestarting = false;
    });
  }

  private note(text: string): void {
    this.session.client.recorder.record({ type: 'note', text });
  }
}
