import { addCall, propose, removeCall, replaceCall } from '@mcp-inspect/calls';
import { msg, UserError } from '@mcp-inspect/i18n';
import * as v from 'valibot';
import { caseOptions } from '../commands/test-operations.ts';
import type { Inspector } from '../inspector.ts';
import { flag, optionalText, text, textPairs, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { recordedCall } from './seen-call.ts';

const session = text;
const callSource = v.union([
  v.object({ row: wholeNumber }),
  v.object({ method: text, params: optionalText, withReply: flag }),
]);

export const callsOperations = {
  savedCalls: operation({ session }, ({ calls }: Inspector) => calls.list()),

  proposeCall: operation({ session, from: callSource }, ({ calls, sessions }: Inspector, { session, from }) => {
    const proposalContext = calls.runsOf(session).proposalContext(calls.list().calls);
    return propose(recordedCall(sessions.get(session).view, from), proposalContext);
  }),

  /** `values` are kept in memory, so that the call can be run at once. */
  addCall: operation({ session, source: text, values: textPairs }, ({ calls }: Inspector, given) => {
    const runs = calls.runsOf(given.session);
    const before = calls.list().calls;
    calls.change((file) => addCall(file, given.source));
    runs.addValues(given.values, before);
  }),

  replaceCall: operation({ session, was: text, source: text }, ({ calls }: Inspector, { was, source }) =>
    calls.change((file) => replaceCall(file, was, source)),
  ),

  removeCall: operation({ session, was: text }, ({ calls }: Inspector, { was }) =>
    calls.change((file) => removeCall(file, was)),
  ),

  /** Runs all saved calls, unless one is named. Returns at once. */
  runSaved: operation({ session, name: optionalText }, ({ calls, sessions }: Inspector, { session, name }) => {
    const [all, { path }] = [calls.read(), calls];
    const chosen = all.filter((call) => name === undefined || call.name === name);
    if (chosen.length === 0) {
      throw new UserError(
        name === undefined
          ? msg('saved.no-calls', '{path} has no saved calls. Save one in the page first.', { path })
          : msg('saved.no-such-call', '{path} has no call named "{name}".', { path, name }),
      );
    }
    calls.runsOf(session).runSaved(sessions.live(session), all, chosen);
  }),

  savedResults: operation({ session }, ({ calls }: Inspector, { session }) =>
    calls.runsOf(session).savedResults(calls.list().calls),
  ),

  savedCoverage: operation({ session }, ({ calls }: Inspector, { session }) =>
    calls.runsOf(session).coverage(calls.list().calls),
  ),

  /** Sends nothing. Null if the tool is not listed. */
  exerciseCases: operation({ session, tool: text, options: v.object(caseOptions) }, ({ calls }: Inspector, given) =>
    calls.runsOf(given.session).caseSet(given.tool, given.options),
  ),

  sendCases: operation({ session, caseSet: wholeNumber }, ({ calls, sessions }: Inspector, { session, caseSet }) =>
    calls.runsOf(session).sendCases(sessions.live(session), caseSet),
  ),

  stopRun: operation({ session }, ({ calls }: Inspector, { session }) => calls.runsOf(session).stop()),
};
