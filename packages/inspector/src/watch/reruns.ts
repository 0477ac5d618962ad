import type { LiveSession } from '../sessions/live-session.ts';

/** The calls that the user chose to have sent again after each restart. */
export class Reruns {
  /** Maps each catalog entry to the log row of the request to send again. */
  readonly rows = new Map<string, number>();
  private lastRerunConnection = 0;

  constructor(private readonly session: LiveSession) {}

  /** Sends the calls in order, at most once for each connection. */
  async sendAfter(listed: Promise<void>): Promise<void> {
    const { session, rows } = this;
    const { connection } = session.client.conversation;
    const { count } = connection;
    const chosen = [...rows];
    await listed;
    if (this.lastRerunConnection >= count) return;
    this.lastRerunConnection = count;
    for (const [entry, row] of chosen) {
      const draft = session.draftOf(row);
      const isCurrent = session.client.isReady && connection.count === count;
      if (draft && isCurrent && rows.get(entry) === row) await session.request(draft).call.done;
    }
  }
}
