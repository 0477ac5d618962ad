// The values that the saved calls' captures have had, read from the log. A command keeps nothing between its runs.
import { type Captured, type SavedCall, sendsParams, valueAtPointer } from '@mcp-inspect/calls';
import { stringAt } from '@mcp-inspect/json';
import type { TraceView } from '@mcp-inspect/trace';
import { recordedCall } from './seen-call.ts';

const MAX_REQUESTS_SEARCHED = 100;

/** The results of the successful requests before row `before` that `call` could have sent, the newest first. */
function resultsOf(view: TraceView, call: SavedCall, before: number): string[] {
  const { rows } = view.conversation;
  const name = stringAt(call.params, ['name']);
  const results: string[] = [];
  for (let row = before - 1, left = MAX_REQUESTS_SEARCHED; row > 0 && left > 0; row--) {
    if (rows.method(row) !== call.method || rows.from(row) !== 'client' || rows.status(row) !== 'ok') continue;
    if (name !== undefined && rows.name(row) !== name) continue;
    left--;
    const { params, reply } = recordedCall(view, { row });
    if (reply?.value && sendsParams(call, params)) results.push(reply.value);
  }
  return results;
}

export function recordedCaptures(view: TraceView, file: SavedCall[], before: number): Captured[] {
  const captures = file.flatMap((call) => {
    if (call.capture.length === 0) return [];
    const all = resultsOf(view, call, before);
    // Saved calls that send the same share the newest results, in the order of the file.
    const twins = file.filter(({ method, params }) => method === call.method && params === call.params).reverse();
    const results = twins.length === 1 ? all : all.slice(twins.indexOf(call), twins.indexOf(call) + 1);
    const tool = stringAt(call.params, ['name']) ?? '';
    return call.capture.map(([name, pointer]): [string, Captured] => {
      const values = results.flatMap((result) => valueAtPointer(result, pointer) ?? []);
      return [name, { name, call: call.name, tool, pointer, values }];
    });
  });
  return [...new Map(captures).values()];
}
