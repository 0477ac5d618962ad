import { linkedUri } from '@mcp-inspect/apps';
import { ORIGIN_PROBE, PROBE, PROBE_ORIGINS } from '@mcp-inspect/checks';
import { declaredLists, SESSION_EXPIRED, type Session, withTimeout } from '@mcp-inspect/client';
import { CORE_LIST_KINDS, type Failure, isModern, LISTS, type Message, readFrame } from '@mcp-inspect/protocol';
import { probeSkills } from '../skills/verify-skills.ts';

const PROBE_TIMEOUT_MS = 5000;

type Probe = [method: string, params?: object];

/** Requests that change no data. Undeclared lists are requested too, to find a missing capability. */
function probesFor(session: Session): Probe[] {
  const declared = declaredLists(session);
  const undeclared = CORE_LIST_KINDS.filter((kind) => kind !== 'templates' && !declared.includes(kind));
  const hasLogging = 'logging' in session.conversation.connection.serverCapabilities;
  const probes: (Probe | false | undefined)[] = [
    !isModern(session.revision) && ['ping'],
    // Keep a level that the user chose. Otherwise use the lowest, so that no later log message is hidden.
    !isModern(session.revision) && hasLogging && !session.settings.logLevel && ['logging/setLevel', { level: 'debug' }],
    ...undeclared.map((kind): Probe => [LISTS[kind].method]),
    declared[0] && [LISTS[declared[0]].method, { cursor: PROBE.cursor }],
    declared.includes('resources') && ['resources/read', { uri: PROBE.uri }],
    // Sent last, because it crashes some servers.
    [PROBE.method],
  ];
  return probes.filter((probe) => !!probe);
}

/** Sends a harmless request with several `Origin` headers, then a CORS preflight, as a browser would. */
async function probeAsBrowser(session: Session, timeoutMs: number): Promise<void> {
  const { transport } = session;
  if (!transport?.preflight) return;
  const method = isModern(session.revision) ? 'server/discover' : 'ping';
  const params = JSON.stringify(ORIGIN_PROBE);
  await Promise.all(
    Object.values(PROBE_ORIGINS).map((origin) => session.call(method, params, { timeoutMs, origin }).done),
  );
  if (!session.isReady) return;
  const message = readFrame(session.preview(method, params))[0] as Message;
  await withTimeout(transport.preflight(PROBE_ORIGINS.local, message), timeoutMs);
}

/** Reads the view of each tool that has one, as a host does. It stops at a read that gets no reply. */
async function readViews(session: Session, timeoutMs: number): Promise<void> {
  const uris = new Set(session.conversation.catalog.entries('tools').flatMap(({ value }) => linkedUri(value) ?? []));
  for (const uri of uris) {
    if (!session.isReady || (await session.call('resources/read', JSON.stringify({ uri }), { timeoutMs }).done).failure)
      return;
  }
}

/** Sends the requests that only the rules need, and waits for them. Resolves with the failure if the session was lost. */
export async function sendProbes(session: Session): Promise<Failure | undefined> {
  // Silence is an answer to a probe, so a probe ends even with `--timeout 0`.
  const timeoutMs = session.target.timeoutMs || PROBE_TIMEOUT_MS;
  await readViews(session, timeoutMs);
  await probeSkills(session, timeoutMs);
  await probeAsBrowser(session, timeoutMs);
  const probes = probesFor(session).map(([method, params]) =>
    session.call(method, params && JSON.stringify(params), { timeoutMs }),
  );
  const outcomes = await Promise.all(probes.map(({ done }) => done));
  return outcomes.find((outcome) => outcome.failure === SESSION_EXPIRED)?.failure;
}
