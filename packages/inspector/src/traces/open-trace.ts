import { resolve } from 'node:path';
import type { HostedSession } from '../sessions/hosted-session.ts';
import { RecordedSession } from '../sessions/recorded-session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { TraceFile } from './trace-file.ts';

/** Puts a trace file on the page, unless it is there already. It goes on loading after this resolves. */
export async function openTrace(sessions: Sessions, given: string): Promise<HostedSession> {
  const { cwd, stateFolder } = sessions.options.environment;
  const path = resolve(cwd, given);
  const shown = sessions.findByTracePath(path);
  if (shown) return shown;
  const file = await TraceFile.open(path, { deep: true });
  // A double click opens the file twice at once.
  const openedMeanwhile = sessions.findByTracePath(path);
  if (openedMeanwhile) return file.close().then(() => openedMeanwhile);
  const session = sessions.add(new RecordedSession(file, sessions.changed, path));
  void session.load(() => stateFolder.isBeingWritten(path));
  return session;
}
