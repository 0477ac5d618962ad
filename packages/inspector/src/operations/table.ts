import * as v from 'valibot';
import { appOperations } from '../app-views/app-operations.ts';
import { callsOperations } from '../calls/calls-operations.ts';
import { chatOperations, chatViewOperations } from '../chats/chat-operations.ts';
import { configOperations } from '../configs/config-operations.ts';
import { evalOperations } from '../evals/eval-operations.ts';
import { eventOperations } from '../events/event-operations.ts';
import { exportOperations } from '../export/export-operations.ts';
import type { Inspector } from '../inspector.ts';
import { modelOperations } from '../models/model-operations.ts';
import { repeatOperations } from '../repeat/repeat.ts';
import { liveOperations } from '../sessions/live-operations.ts';
import { sessionOperations } from '../sessions/session-operations.ts';
import { timeoutOperations } from '../sessions/timeout-operations.ts';
import { skillOperations, skillViewOperations } from '../skills/skill-operations.ts';
import { tapOperations } from '../taps/tap-operations.ts';
import { traceOperations } from '../traces/trace-operations.ts';
import { watchOperations } from '../watch/watch-operations.ts';
import { text } from './inputs.ts';
import { type InputOf, type Operation, type OutputOf, parseInput } from './operation.ts';
import { findingOperations, viewOperations } from './view-operations.ts';

type BySession<Table> = {
  [Name in keyof Table]: Operation<Inspector, InputOf<Table[Name]> & { session: string }, OutputOf<Table[Name]>>;
};

const withSessionId = v.looseObject({ session: text });

/** Turns operations on a part of a session into operations that find that part by the session's id. */
function bySession<Part, Table extends Record<string, { run: (part: Part, input: never) => unknown }>>(
  find: (inspector: Inspector, id: string) => Part,
  table: Table,
): BySession<Table> {
  const declared = Object.entries(table as unknown as Record<string, Operation<Part, unknown, unknown>>);
  const bound = declared.map(([name, { input, run }]) => [
    name,
    {
      input: withSessionId,
      run: (inspector: Inspector, given: { session: string }) =>
        run(find(inspector, given.session), parseInput(input, given)),
    },
  ]);
  return Object.fromEntries(bound);
}

/** Every operation of a running inspector, by name. */
export const operations = {
  ...sessionOperations,
  ...callsOperations,
  ...chatOperations,
  ...bySession(({ sessions }: Inspector, id: string) => sessions.get(id).view, chatViewOperations),
  ...configOperations,
  ...evalOperations,
  ...exportOperations,
  ...modelOperations,
  ...tapOperations,
  ...traceOperations,
  ...bySession(({ sessions }: Inspector, id: string) => sessions.get(id).view, viewOperations),
  ...bySession(({ sessions }: Inspector, id: string) => sessions.get(id).findings, findingOperations),
  ...bySession(({ sessions }: Inspector, id: string) => sessions.get(id), skillViewOperations),
  ...bySession(({ sessions }: Inspector, id: string) => sessions.live(id), {
    ...appOperations,
    ...eventOperations,
    ...liveOperations,
    ...timeoutOperations,
    ...repeatOperations,
    ...skillOperations,
    ...watchOperations,
  }),
};
