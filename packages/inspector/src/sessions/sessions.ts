import { applyChange, findTargetProblem } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import type { ClientSettings, Target } from '@mcp-inspect/protocol';
import type { Environment } from '../environment.ts';
import type { SessionNames } from '../named/session-names.ts';
import { Drafts, serverKey } from '../state/drafts.ts';
import { Mutes } from '../state/mutes.ts';
import { restoreSettings } from '../state/stored-settings.ts';
import type { Changed, HostedSession } from './hosted-session.ts';
import { LiveSession } from './live-session.ts';

export interface SessionsOptions {
  environment: Environment;
  settings: ClientSettings;
  /** Rules that are muted in every session. */
  muted?: string[];
}

/** All open sessions. They keep running when a page closes or reloads. */
export class Sessions {
  /** The sessions that a page has had on screen. */
  readonly viewed = new WeakSet<HostedSession>();
  /** Set by a program that lets terminals use its sessions. */
  names?: SessionNames;
  private readonly mutes: Mutes;
  /** The stored mutes that have been applied to each session. */
  private readonly appliedMutes = new WeakMap<HostedSession, string[]>();
  private readonly byId = new Map<string, HostedSession>();
  private readonly closing = new Set<Promise<void>>();

  constructor(
    readonly options: SessionsOptions,
    readonly changed: Changed,
  ) {
    this.mutes = new Mutes(options.environment.stateFolder);
  }

  all(): HostedSession[] {
    return [...this.byId.values()];
  }

  get(id: string): HostedSession {
    const session = this.byId.get(id);
    if (!session) throw new UserError(msg('session.closed', 'This session has been closed.'));
    return session;
  }

  findByTracePath(tracePath: string): HostedSession | undefined {
    return this.all().find((session) => session.state().tracePath === tracePath);
  }

  live(id: string): LiveSession {
    const session = this.get(id);
    if (!(session instanceof LiveSession))
      throw new UserError(msg('session.recording', 'This session is only a recording, so nothing can be sent on it.'));
    return session;
  }

  add<Session extends HostedSession>(session: Session): Session {
    this.byId.set(session.id, session);
    for (const rule of this.options.muted ?? []) session.findings.mute(rule);
    this.applyMutes(session);
    // The server's name is known only once it has answered.
    session.view.conversation.observe(({ type }) => type === 'ready' && this.applyMutes(session));
    session.findings.onChange = () => this.changed();
    this.changed('now');
    return session;
  }

  start(target: Target, tracePath?: string, name?: string): LiveSession {
    const session = this.create(target, tracePath, name);
    void session.connect();
    return session;
  }

  /** Adds a session that is not yet connected. Without `name`, one is made from the target. */
  create(target: Target, tracePath?: string, name?: string): LiveSession {
    const problem = findTargetProblem(target);
    if (problem) throw new UserError(problem);
    const { environment } = this.options;
    const drafts = this.draftsFor(target);
    const settings = restoreSettings(drafts, this.options.settings);
    const session = this.add(
      new LiveSession({ target, settings, environment, changed: this.changed, tracePath, drafts }),
    );
    this.names?.add(session, name);
    if ('command' in target && target.overHttp) applyChange(session.client, { kind: 'over-http' });
    return session;
  }

  mute(id: string, rule: string, muted: boolean): void {
    const session = this.get(id);
    const others = this.mutes.of(session).filter((each) => each !== rule);
    this.mutes.set(session, muted ? [...others, rule] : others);
    for (const each of this.all()) this.applyMutes(each);
    session.findings.mute(rule, muted);
  }

  async close(id: string): Promise<void> {
    const session = this.get(id);
    if (session instanceof LiveSession) this.names?.remove(session);
    const closed = session.close();
    this.byId.delete(id);
    this.changed('now');
    this.closing.add(closed);
    await closed;
    this.closing.delete(closed);
  }

  async closeAll(): Promise<void> {
    // Closing one session may close others with it.
    await Promise.all([...this.closing, ...this.all().map(({ id }) => this.byId.has(id) && this.close(id))]);
  }

  private applyMutes(session: HostedSession): void {
    const [before, now] = [this.appliedMutes.get(session) ?? [], this.mutes.of(session)];
    for (const rule of now) if (!before.includes(rule)) session.findings.mute(rule);
    for (const rule of before) if (!now.includes(rule)) session.findings.mute(rule, false);
    this.appliedMutes.set(session, now);
  }

  /** A server opened twice gets a second set of drafts. */
  private draftsFor(target: Target): Drafts {
    for (let copy = 1; ; copy++) {
      const name = `${serverKey(target)}-${copy}`;
      if (!this.all().some(({ drafts }) => drafts.name === name))
        return new Drafts({ folder: this.options.environment.stateFolder, name });
    }
  }
}
