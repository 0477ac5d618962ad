import type { Handlers } from '../api.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { openTrace } from './open-trace.ts';
import { deleteTrace, listTraces, withHeader } from './past-traces.ts';
import type { PastTrace, TraceActions } from './trace-contract.ts';
import { uploadHandlers } from './upload-handlers.ts';

export function traceHandlers(sessions: Sessions): Pick<Handlers, keyof TraceActions> {
  return {
    ...uploadHandlers(sessions),

    async pastTraces({ limit }) {
      const all = await listTraces();
      const traces: PastTrace[] = [];
      for (const trace of all.slice(0, limit)) traces.push(await withHeader(trace));
      return { traces, count: all.length, bytes: all.reduce((sum, { bytes }) => sum + bytes, 0) };
    },

    openTrace: async ({ path }) => ({ session: (await openTrace(sessions, path)).id }),

    async deleteTrace({ path }) {
      await deleteTrace(path);
      const shown = sessions.showing(path);
      if (shown) await sessions.close(shown.id);
    },
  };
}
