import { setImmediate } from 'node:timers/promises';
import { withEffectiveCwd } from '@mcp-inspect/client';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { isRunMethod } from '@mcp-inspect/protocol';
import { note, type Observer } from '@mcp-inspect/trace';
import type { LiveSession } from '../sessions/live-session.ts';
import { type Sources, sourcesOfCommand, sourcesOfPaths } from './named-files.ts';
import { ReachabilityMonitor } from './reachability.ts';
import { describeRestart, SourceChanges } from './source-changes.ts';
import type { WatchState } from './watch-contract.ts';

/** Watches a server's source. When on, a save restarts the server. When off, changed files are only reported. */
export class Watch {
  private isOn = false;
  private paths: string[] = [];
  private readonly changes = new SourceChanges({
    findSources: () => this.findSources(),
    onOpen: () => this.session.changed(),
    onChanges: () => this.restartIfStale(),
    onLoop: (text) => this.note(text),
  });
  private readonly reachability: ReachabilityMonitor;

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
    if (paths.length > 0) this.paths = paths;
    this.changes.setRestartsOnSave(isOn);
    if (isOn) this.reachability.start();
    else this.reachability.stop();
    this.restartIfStale();
  }

  /** Resolves when every save so far has been noticed, and has begun a restart if Watch is on. */
  catchUp(): Promise<void> {
    return this.changes.catchUp();
  }

  state(): WatchState {
    return {
      isOn: this.isOn,
      ...this.changes.state(),
      isAway: this.isOn && this.reachability.isDown,
      reruns: Object.fromEntries(this.session.reruns.rows),
    };
  }

  async close(): Promise<void> {
    this.setEnabled(false);
    await this.changes.close();
  }

  private readonly observe: Observer = ({ type, seq }, placements) => {
    const { firstSeq, phase } = this.session.client.conversation.connection;
    const startsOrEndsCall = placements.some(({ message, verdict }) =>
      verdict ? verdict.status !== 'pending' : isRunMethod(message.method),
    );
    if (type === 'ready' || type === 'close' || (startsOrEndsCall && phase === 'ready')) this.changes.markActivity();
    // A later `connect` of the same attempt may reach a process that is already running.
    if (type === 'connect' && seq === firstSeq) this.changes.markStart();
  };

  private findSources(): Sources {
    const { client } = this.session;
    const target = client.launcher?.target ?? client.target;
    const isNamed = this.paths.length > 0 || 'url' in target;
    return isNamed ? sourcesOfPaths(this.paths) : sourcesOfCommand(withEffectiveCwd(target));
  }

  private restartIfStale(): void {
    const { stale } = this.changes.state();
    const isDisconnected = this.session.client.conversation.connection.phase === 'closed';
    if (this.isOn && stale && !isDisconnected && !this.changes.isRestarting) {
      this.restart(
        this.reachability.url
          ? msg(
              'watch.reconnecting',
              '{others, plural, =0 {{path} changed.} other {{path} and # more changed.}} Reconnecting.',
              { path: stale.path, others: stale.count - 1 },
            )
          : describeRestart(stale),
      );
    }
    this.session.changed();
  }

  private restart(reason: Translatable): void {
    this.changes.isRestarting = true;
    this.note(reason);
    void this.session.connect().then(() => {
      if (this.session.client.conversation.connection.phase === 'closed') this.changes.isRestarting = false;
    });
  }

  private note(text: Translatable): void {
    this.session.client.recorder.record(note(text));
  }
}
