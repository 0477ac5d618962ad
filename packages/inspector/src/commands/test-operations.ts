// What `test` and `exercise` do. Each yields its results as they come.
import type { Case, SavedCall } from '@mcp-inspect/calls';
import { MAX_CASES, MAX_SEED, measureCoverage } from '@mcp-inspect/calls';
import { casesOf, Runner, runExercise, runSavedCalls } from '@mcp-inspect/calls/node';
import { declaredLists, fetchList } from '@mcp-inspect/client';
import { msg, sentences, UserError } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { failureText, LISTS } from '@mcp-inspect/protocol';
import * as v from 'valibot';
import { flag, optionalText, text, wholeNumberIn } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { ServerSession } from '../sessions/server-session.ts';

export const caseOptions = { seed: wholeNumberIn(0, MAX_SEED), most: wholeNumberIn(1, MAX_CASES), usual: optionalText };

type OpenOther = (name: string) => ServerSession;

const hasTools = ({ client }: ServerSession) => declaredLists(client).includes('tools');
const listTools = (session: ServerSession) => hasTools(session) && fetchList(session.client, 'tools');
const connectAndList = (session: ServerSession) => async () => (await session.connect()) ?? listTools(session);

/** Lists the tools first: their definitions hold the schemas, and say if a call needs headers or a task. */
async function startRunner(session: ServerSession, openOther?: OpenOther): Promise<Runner> {
  await listTools(session);
  const open = (other: ServerSession) => ({ client: other.client, connect: connectAndList(other) });
  return new Runner(session.client, connectAndList(session), openOther && ((name) => open(openOther(name))));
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

/** `calls` come from `parseCallsFile`, which has checked them. `values` are those of `environmentOf`. `openOther` makes the session for a call's `session`. */
export const testCalls = operation(
  {
    calls: v.array(v.custom<SavedCall>((call) => typeof call === 'object')),
    values: v.map(text, text),
    openOther: v.custom<OpenOther>((open) => typeof open === 'function'),
  },
  async function* (session: ServerSession, { calls, values, openOther }) {
    yield* runSavedCalls(await startRunner(session, openOther), calls, calls, values);
  },
);

/**
 * Reads the lists after a run, since a call may have added tools. `called` are the tools that were called, and
 * `allLists` fetches the other lists too, for the rules. `unfinished` is why a list is not known in full.
 */
export const reviewRun = operation(
  { called: v.array(text), allLists: flag },
  async (session: ServerSession, { called, allLists }) => {
    const { client } = session;
    const { catalog } = client.conversation;
    // The last call may have crashed the server.
    const failure = client.isReady ? undefined : await session.connect();
    const kinds = declaredLists(client).filter((kind) => allLists || kind === 'tools');
    const outcomes = failure ? [] : await Promise.all(kinds.map((kind) => fetchList(client, kind)));
    const lost = failure ?? outcomes.find((outcome) => outcome.failure)?.failure;
    // Many servers have no list of templates. The rules judge that.
    const partial = kinds.find((kind) => kind !== 'templates' && !catalog.lists[kind]?.complete);
    const unfinished = lost
      ? sentences(
          msg('test.lists-not-read', 'The lists could not be read, so they were not checked.'),
          failureText(lost),
        )
      : partial &&
        msg('test.list-incomplete', '{method} did not give the whole list, so it was not checked.', {
          method: LISTS[partial].method,
        });
    return { coverage: measureCoverage(catalog, hasTools(session) || !!failure, called), unfinished };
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
