import { relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { asStarted } from '@mcp-inspect/client/stdio/desktop';
import type { LiveSession } from '../sessions/live-session.ts';
import { Comeback } from './comeback.ts';
import type { WatchState } from './contract.ts';
import { isCode, type Sources, sourcesOfCommand, sourcesOfPaths } from './named-files.ts';
import { OwnWrites } from './own-writes.ts';
import { ServerActivity } from './server-activity.ts';
import type { FileChange, SourceWatcher } from './source-watcher.ts';

/** Lets an editor finish its save, and a build its files. */
const SETTLE_MS = 80;
const MAX_NOTED_WRITES = 10;

function shown(path: string): string {
  const near = relative('.', path) || '.';
  return near.startsWith('..') ? path : near;
}

/** Follows a server's source. Switched on, it restarts the server at a save; off, it only knows what is newer. */
export class Watch {
  private isOn = false;
  private sources: Sources = { files: [], folders: [], anyFile: false };
  private watcher?: SourceWatcher;
  private opening?: Promise<unknown>;
  private ownWrites = new OwnWrites();
  private readonly notedWrites = new Set<string>();
  private readonly unjudged = new Map<string, FileChange>();
  private readonly stale = new Set<string>();
  private readonly activity: ServerActivity;
  private readonly comeback: Comeback;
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
      const target = client.launcher?.target ?? client.target;
      // A script that was missing may be there now.
      if (!('url' in target) && !this.sources.anyFile) this.follow(sourcesOfCommand(asStarted(target)));
    });
  }

  /** `paths` take the place of what the command names. */
  turn(isOn: boolean, paths: string[] = []): void {
    this.isOn = isOn;
    this.isRestarting = false;
    // Switching off is the way out of a wrong guess.
    if (!isOn) this.ownWrites = new OwnWrites();
    this.notedWrites.clear();
    if (paths.length > 0) this.follow(sourcesOfPaths(paths));
    if (isOn) this.comeback.start();
    else this.comeback.stop();
    this.restartIfStale();
  }

  state(): WatchState {
    const { files, folders } = this.sources;
    const [path] = this.stale;
    return {
      isOn: this.isOn,
      paths: [...files, ...folders].map(shown),
      limit: this.watcher?.limit,
      stale: path === undefined ? undefined : { path: shown(path), count: this.stale.size },
      isAway: this.isOn && this.comeback.isAway,
      reruns: Object.fromEntries(this.session.reruns.rows),
    };
  }

  async close(): Promise<void> {
    this.turn(false);
    await this.opening;
    await this.watcher?.close();
    clearTimeout(this.timer);
  }

  private follow(sources: Sources): void {
    if (JSON.stringify(sources) === JSON.stringify(this.sources)) return;
    this.sources = sources;
    this.opening = Promise.all([import('./source-watcher.ts'), this.opening]).then(async ([{ watchSources }]) => {
      await this.watcher?.close();
      this.watcher = await watchSources(sources, (change) => this.take(change));
      this.session.changed();
    });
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
    const kind = !isCode(path) ? 'data' : this.sources.files.includes(path) ? 'script' : 'code';
    if (!this.ownWrites.includes({ path, kind, isNew, ...activity })) this.stale.add(path);
    else if (this.isOn && !this.notedWrites.has(path) && this.notedWrites.size < MAX_NOTED_WRITES) {
      this.notedWrites.add(path);
      this.note(`No restart for ${shown(path)}: the server seems to write it.`);
    }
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
