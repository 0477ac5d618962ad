import { describeOtherConnection } from '@mcp-inspect/calls';
import type { OtherConnection } from '@mcp-inspect/calls/node';
import { note } from '@mcp-inspect/trace';
import type { LiveSession } from '../sessions/live-session.ts';
import type { Sessions } from '../sessions/sessions.ts';

/**
 * The connections that one session's saved calls name. Each is a session on the page, with its own log. It stays open
 * between runs, as the first does, and closes with the first.
 */
export class OtherSessions {
  /** `firstConnection` is the first session's connection count when this one last connected. */
  private readonly byName = new Map<string, { session: LiveSession; firstConnection?: number }>();

  constructor(private readonly sessions: Sessions) {}

  /** Undefined if it was never opened, or the user has closed it. */
  get(name: string): LiveSession | undefined {
    const session = this.byName.get(name)?.session;
    return session && this.sessions.all().includes(session) ? session : undefined;
  }

  ids(): string[] {
    return [...this.byName.keys()].flatMap((name) => this.get(name)?.id ?? []);
  }

  open(first: LiveSession, name: string): OtherConnection {
    const session = this.get(name) ?? this.create(first, name);
    const firstConnection = first.client.conversation.connection.count;
    // After a restart of the first, this one would still run the old code.
    const isCurrent = session.client.isReady && this.byName.get(name)?.firstConnection === firstConnection;
    this.byName.set(name, { session, firstConnection });
    function connect() {
      // A server that we start over HTTP may have a new address.
      Object.assign(session.client, { target: first.client.target, settings: first.client.settings });
      return session.connect({ isForRun: true });
    }
    return { client: session.client, connect, isCurrent };
  }

  private create(first: LiveSession, name: string): LiveSession {
    const { target } = first.client;
    const session = this.sessions.create(target);
    session.client.recorder.record(note(describeOtherConnection(name, 'command' in target)));
    first.beforeClose.push(async () => this.get(name) === session && this.sessions.close(session.id));
    return session;
  }
}
