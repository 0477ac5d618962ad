import { PROBE } from '@mcp-inspect/checks/probes';
import { declaredLists, fetchList } from '@mcp-inspect/client/listing';
import type { Session } from '@mcp-inspect/client/session';
import type { Failure } from '@mcp-inspect/protocol/failure';
import { isModern, LIST_KINDS, LISTS } from '@mcp-inspect/protocol/spec';

const PROBE_TIMEOUT_MS = 5000;

type Probe = [method: string, params?: object];

/** Requests that change nothing. A list that was not declared is asked for, in case the server has it all the same. */
function probesFor(session: Session): Probe[] {
  const declared = declaredLists(session);
  const undeclared = LIST_KINDS.filter((kind) => kind !== 'templates' && !declared.includes(kind));
  const probes: (Probe | false | undefined)[] = [
    !isModern(session.revision) && ['ping'],
    ...undeclared.map((kind): Probe => [LISTS[kind].method]),
    declared[0] && [LISTS[declared[0]].method, { cursor: PROBE.cursor }],
    declared.includes('resources') && ['resources/read', { uri: PROBE.uri }],
    // Last, as some servers exit at it.
    [PROBE.method],
  ];
  return probes.filter((probe) => !!probe);
}

/** Connects, lists and probes, and calls no tool. Resolves with what kept it from seeing the lists. */
export async function examine(session: Session): Promise<Failure | undefined> {
  const unconnected = await session.connect();
  if (unconnected) return unconnected;
  const listed = await Promise.all(declaredLists(session).map((kind) => fetchList(session, kind)));
  const failure = listed.find((outcome) => outcome.failure)?.failure;
  if (failure) return failure;
  const timeoutMs = session.target.timeoutMs ?? PROBE_TIMEOUT_MS;
  const probes = probesFor(session).map(([method, params]) =>
    session.call(method, params && JSON.stringify(params), { timeoutMs }),
  );
  await Promise.all(probes.map(({ done }) => done));
  return undefined;
}
