// Opens new taps on the page automatically, and closes old ones.
import type { HostedSession } from '../sessions/hosted-session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { openTrace } from '../traces/open-trace.ts';

const MAX_ENDED_SESSIONS = 3;

const hasEnded = (session: HostedSession) => session.state().recording?.following === false;

/** Whether the host sent only `server/discover`. Some hosts start a server once just to detect its protocol version. */
function isOnlyVersionCheck({ view }: HostedSession): boolean {
  const { rows, connection } = view.conversation;
  if (connection.phase !== 'closed' || rows.count > 1000) return false;
  const methods = new Set(Array.from({ length: rows.count }, (_, index) => rows.method(index + 1)).filter(Boolean));
  return methods.size === 1 && methods.has('server/discover');
}

export class TapAutoOpener {
  private readonly autoOpened = new WeakSet<HostedSession>();

  constructor(private readonly sessions: Sessions) {}

  /** Opens nothing if the page has sessions and none of them is a tap, so that the user is not interrupted. */
  async openNew(paths: string[]): Promise<void> {
    const { sessions } = this;
    const shouldOpen = sessions.all().length === 0 || sessions.all().some(({ header }) => header.tap);
    for (const path of shouldOpen ? paths : []) {
      const session = await openTrace(sessions, path).catch(() => undefined);
      if (session) this.autoOpened.add(session);
    }
  }

  /**
   * Closes old sessions, so that a host that restarts its server in a loop does not fill the page. Their traces are
   * kept.
   */
  closeOldSessions(): void {
    const ended = this.sessions.all().filter((session) => this.autoOpened.has(session) && hasEnded(session));
    const probes = ended
      .slice(0, ended.at(-1) === this.sessions.all().at(-1) ? -1 : undefined)
      .filter(isOnlyVersionCheck);
    // Keep the first, the most recent ones, and any that the user has looked at.
    const surplus = ended
      .filter((session) => !probes.includes(session))
      .slice(1, 1 - MAX_ENDED_SESSIONS)
      .filter((session) => !this.sessions.viewed.has(session));
    for (const { id } of [...probes, ...surplus]) void this.sessions.close(id);
  }
}
