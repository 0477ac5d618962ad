import { type Findings, skillSummaries } from '@mcp-inspect/checks';
import { type Finding, SEVERITIES } from '@mcp-inspect/checks/browser';
import { checkDirectories } from '@mcp-inspect/checks/directories';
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

const directories = v.optional(v.array(v.picklist(['claude', 'openai'])));

/** The session's findings, with those of the directories' rules if any is named. */
async function listFindings(findings: Findings, names: v.InferOutput<typeof directories>): Promise<Finding[]> {
  await findings.settled();
  if (!names?.length) return findings.list();
  // The directories' rules say the same as these hints, and more exactly.
  const own = findings.list().filter(({ rule }) => rule !== 'missing-annotations' && rule !== 'missing-description');
  const all = [...own, ...(await checkDirectories(findings.conversation, names, findings.muted))];
  return SEVERITIES.flatMap((severity) => all.filter((finding) => finding.severity === severity));
}

/** Connects, checks and disconnects. `failure` is why the check could not finish. */
export const checkServer = operation({ directories }, async (session: ServerSession, { directories }) => {
  const { client, findings } = session;
  const failure = (await session.connect()) ?? (await fetchListsAndProbe(client));
  // Close first, so that the server's output during shutdown is also checked.
  await client.close();
  return {
    failure,
    findings: await listFindings(findings, failure ? [] : directories),
    skills: skillSummaries(client.conversation),
  };
});

export const checkTrace = operation(
  { path: text, muted: v.optional(v.array(text)), directories },
  (_: undefined, { path, muted, directories }) =>
    withTrace(path, { deep: true, muted }, async ({ findings, view, problem }) => {
      const { conversation } = view;
      return {
        findings: await listFindings(findings, directories),
        events: conversation.lastSeq,
        skills: skillSummaries(conversation),
        problem,
      };
    }),
);
