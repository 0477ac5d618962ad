// What `test` and `exercise` do. Each yields its results as they come.
import type { Case, SavedCall } from '@mcp-inspect/calls';
import { MAX_CASES, MAX_SEED } from '@mcp-inspect/calls';
import { casesOf, environmentOf, Runner, runExercise, runSavedCalls } from '@mcp-inspect/calls/node';
import { declaredLists, fetchList } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import * as v from 'valibot';
import { optionalText, text, wholeNumberIn } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { ServerSession } from '../sessions/server-session.ts';

export const caseOptions = { seed: wholeNumberIn(0, MAX_SEED), most: wholeNumberIn(1, MAX_CASES), usual: optionalText };

/** Lists the tools first: their definitions hold the schemas, and say if a call needs headers or a task. */
async function startRunner(session: ServerSession): Promise<Runner> {
  const { client } = session;
  const listTools = () => declaredLists(client).includes('tools') && fetchList(client, 'tools');
  await listTools();
  return new Runner(client, async () => (await session.connect()) ?? listTools());
}

function requireTool({ client }: ServerSession, name: string): string {
  const { catalog } = client.conversation;
  const tool = catalog.find('tools', name);
  if (tool) return tool.text;
  const names = catalog.entries('tools').map(({ id }) => id);
  throw new UserError(
    msg(
      'exercise.no-such-tool',
      'The server lists no tool named {name}, so nothing was sent. {count, plural, =0 {It lists no tools.} other {It has: {names}.}}',
      { name, count: names.length, names: clip(names.join(', '), 500) },
    ),
  );
}

/** `calls` come from `parseCallsFile`, which has checked them. */
export const testCalls = operation(
  { calls: v.array(v.custom<SavedCall>((call) => typeof call === 'object')) },
  async function* (session: ServerSession, { calls }) {
    yield* runSavedCalls(await startRunner(session), calls, calls, environmentOf(session.client.target));
  },
);

/** Sends nothing unless every tool is listed. `failure` is why the latest call had no reply. */
export const exerciseTools = operation(
  { tools: v.array(text), ...caseOptions },
  async function* (session: ServerSession, { tools, ...options }) {
    const runner = await startRunner(session);
    const plans = tools.map((tool) => ({ tool, cases: casesOf(requireTool(session, tool), options) }));
    for (const { tool, cases } of plans) {
      let done = 0;
      for await (const result of runExercise(runner, tool, cases)) {
        const exercised = { tool, ...(cases[done++] as Case), ...result };
        yield { exercised, done, total: cases.length, failure: runner.lastFailure };
      }
    }
  },
);
