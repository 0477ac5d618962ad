// What `call --save` does. It proposes and writes a test as the page does, with the page's preselected choices.
import { addCall, composeCall, parseCallsFile, propose } from '@mcp-inspect/calls';
import { changeCallsFile, readCallsTextOrEmpty } from '@mcp-inspect/calls/node';
import { MemoryStore, TraceView } from '@mcp-inspect/trace';
import * as v from 'valibot';
import { recordedCall } from '../calls/seen-call.ts';
import { recordedCaptures } from '../calls/seen-captures.ts';
import { text, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { ServerSession } from '../sessions/server-session.ts';

/** A named session can read all its events back. Any other keeps them in memory from now on. */
export function viewOf(session: ServerSession & { view?: TraceView }): TraceView {
  if (session.view) return session.view;
  const store = new MemoryStore();
  session.client.conversation.observe((event) => store.append(event));
  return new TraceView(session.client.conversation, store);
}

/** Throws if no call of this name can be added, so that a call with side effects is not made in vain. */
export const checkSaving = operation({ path: text, name: text }, (_: undefined, { path, name }) => {
  const file = readCallsTextOrEmpty(path);
  parseCallsFile(file, path);
  addCall(file, JSON.stringify({ name: name.trim(), method: 'ping' }));
});

/** Adds the call that holds event `seq` to the file. `values` are the environment's. */
export const saveCall = operation(
  { path: text, name: text, seq: wholeNumber, values: v.map(text, text) },
  (view: TraceView, { path, name, seq, values }) => {
    const { calls } = parseCallsFile(readCallsTextOrEmpty(path), path);
    const row = view.conversation.rows.rowOf(seq);
    const context = { environment: values, names: [], captured: recordedCaptures(view, calls, row) };
    const proposal = { ...propose(recordedCall(view, { row }), context), name };
    const source = composeCall(proposal);
    changeCallsFile(path, (file) => addCall(file, source));
    return { proposal, source };
  },
);
