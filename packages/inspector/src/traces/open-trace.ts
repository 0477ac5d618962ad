import { resolve } from 'node:path';
import type { HostedSession } from '../sessions/hosted-session.ts';
import { RecordedSession } from '../sessions/recorded-session.ts';
import type { Sessions } from '../sessions/sessions.ts';

/** Puts a trace file on the page, unless it is there already. It goes on loading after this resolves. */
export async function openTrace(sessions: Sessions, file: string): Promise<HostedSession> {
  const path = resolve(file);
  const shown = sessions.showing(path);
  if (shown) return shown;
  const session = await RecordedSession.open(path, sessions.changed);
  // A double click asks twice.
  const twin = sessions.showing(path);
  if (twin) return session.close().then(() => twin);
  void sessions.add(session).load();
  return session;
}
