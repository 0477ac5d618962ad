import { SKILL_METHODS, skillCost, skillDetail, skillSummaries, skillsCost } from '@mcp-inspect/checks';
import * as v from 'valibot';
import { optionalText, text } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { HostedSession } from '../sessions/hosted-session.ts';
import type { LiveSession } from '../sessions/live-session.ts';
import { SkillReader, verifySkills } from './verify-skills.ts';

/** These wait for the worker, which compares front matter, because no event follows its answer. */
export const skillViewOperations = {
  skills: operation({}, async ({ view, findings }: HostedSession) => {
    await findings.waitForJobs();
    return skillSummaries(view.conversation);
  }),
  skill: operation({ uri: text }, async ({ view, findings }: HostedSession, { uri }) => {
    await findings.waitForJobs();
    return skillDetail(view.conversation, uri);
  }),
  skillCost: operation({ uri: text }, async ({ view, findings }: HostedSession, query) => {
    await findings.waitForJobs();
    return skillCost(view, query);
  }),
  skillsCost: operation({}, ({ view }: HostedSession) => skillsCost(view)),
};

export const skillOperations = {
  /** Reads a file, a folder with all its pages, or an entry. */
  readSkillPart: operation({ method: v.picklist(SKILL_METHODS), uri: text }, ({ client }: LiveSession, part) => {
    client.assertReady();
    return new SkillReader(client).send(part.method, part.uri);
  }),
  verifySkills: operation({ uri: optionalText }, async ({ client }: LiveSession, { uri }) => {
    client.assertReady();
    return (await verifySkills(client, { uri })) ?? null;
  }),
};
