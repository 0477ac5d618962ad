import { skillSummaries } from '@mcp-inspect/checks';
import type { Session } from '@mcp-inspect/client';
import { declaredLists, fetchList } from '@mcp-inspect/client';
import type { Failure } from '@mcp-inspect/protocol';
import * as v from 'valibot';
import { text } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { sendProbes } from '../sessions/probes.ts';
import type { ServerSession } from '../sessions/server-session.ts';
import { withTrace } from '../traces/trace-file.ts';

/** Fetches the lists and sends the probes. Calls no tool. Resolves with the failure if a list could not be fetched. */
async function fetchListsAndProbe(session: Session): Promise<Failure | undefined> {
  const listed = await Promise.all(declaredLists(session).map((kind) => fetchList(session, kind)));
  const failure = listed.find((outcome) => outcome.failure)?.failure;
  if (failure) return failure;
  return sendProbes(session);
}

/** Connects, checks and disconnects. `failure` is why the check could not finish. */
export const checkServer = operation({}, async (session: ServerSession) => {
  const { client, findings } = session;
  const failure = (await session.connect()) ?? (await fetchListsAndProbe(client));
  // Close first, so that the server's output during shutdown is also checked.
  await client.close();
  await findings.settled();
  return { failure, findings: findings.list(), skills: skillSummaries(client.conversation) };
});

export const checkTrace = operation({ path: text, muted: v.optional(v.array(text)) }, (_: undefined, { path, muted }) =>
  withTrace(path, { deep: true, muted }, async ({ findings, view, problem }) => {
    await findings.settled();
    const { conversation } = view;
    return { findings: findings.list(), events: conversation.lastSeq, skills: skillSummaries(conversation), problem };
  }),
);
