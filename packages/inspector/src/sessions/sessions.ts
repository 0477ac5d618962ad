import { findTargetProblem } from '@mcp-inspect/client/check-target';
import { UserError } from '@mcp-inspect/i18n/errors';
import type { ClientSettings } from '@mcp-inspect/protocol/client-settings';
import type { Target } from '@mcp-inspect/protocol/target';
import { Drafts, serverKey } from '../state/drafts.ts';
import type { Changed, HostedSession } from './hosted-session.ts';
import { LiveSession } from './live-session.ts';
import { SessionFindings } from './session-findings.ts';

/** Every session on the page. The proxy owns them: a page coming or going changes nothing here. */
export class Sessions {
  readonly findings = new SessionFindings(() => this.changed());
  private readonly byId = new Map<string, HostedSession>();
  private readonly closing = new Set<Promise<void>>();

  constructor(
    private readonly settings: ClientSettings,
    readonly changed: Changed,
  ) {}

  all(): HostedSession[] {
    return [...this.byId.values()];
  }

  get(id: string): HostedSession {
    const session = this.byId.get(id);
    if (!session) throw new Error('This session has been closed.');
    return session;
  }

  showing(tracePath: string): HostedSession | undefined {
    return this.all().find((session) => session.state().tracePath === tracePath);
  }

  live(id: string): LiveSession {
    const session = this.get(id);
    if (!(session instanceof LiveSession))
      throw new Error('This session is only a recording: nothing can be sent on it.');
    return session;
  }

  /** Add a session before its first event, or the rules miss its start. */
  add<Session extends HostedSession>(session: Session): Session {
    this.byId.set(session.id, session);
    this.findings.watch(session);
    this.changed('now');
    return session;
  }

  start(target: Target, tracePath?: string): LiveSession {
    const problem = findTargetProblem(target);
    if (problem) throw new UserError(problem);
    const { settings, changed } = this;
    const session = this.add(new LiveSession({ target, settings, changed, tracePath, drafts: this.draftsFor(target) }));
    void session.connect();
    return session;
  }

  async close(id: string): Promise<void> {
    const closed = this.get(id).close();
    this.byId.delete(id);
    this.changed('now');
    this.closing.add(closed);
    await closed;
    this.closing.delete(closed);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.closing, ...this.all().map(({ id }) => this.close(id))]);
  }

  /** A server opened twice gets a second set of drafts. */
  private draftsFor(target: Target): Drafts {
    for (let copy = 1; ; copy++) {
      const name = `${serverKey(target)}-${copy}`;
      if (!this.all().some(({ drafts }) => drafts.name === name)) return new Drafts(name);
    }
  }
}
