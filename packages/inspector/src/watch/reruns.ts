import type { LiveSession } from '../sessions/live-session.ts';

/** The calls that the user chose to have sent again after each restart. */
export class Reruns {
  /** By catalog entry. */
  readonly rows = new Map<string, number>();
  private servedConnection = 0;

  constructor(private readonly session: LiveSession) {}

  /** Sends them one after the other, at most once on a connection. */
  async sendAfter(listed: Promise<void>): Promise<void> {
    const { session, rows } = this;
    const { connection } = session.client.conversation;
    const { count } = connection;
    const chosen = [...rows];
    await listed;
    if (this.servedConnection >= count) return;
    this.servedConnection = count;
    for (const [entry, row] of chosen) {
      const draft = session.draftOf(row);
      const isCurrent = session.client.isReady && connection.count === count;
      if (draft && isCurrent && rows.get(entry) === row) await session.request(draft).call.done;
    }
  }
}
