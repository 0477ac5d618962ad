import { costQueries } from '@mcp-inspect/checks/cost/cost-queries';
import { findingQueries } from '@mcp-inspect/checks/queries';
import { findTargetProblem } from '@mcp-inspect/client/check-target';
import { diagnosisQueries } from '@mcp-inspect/diagnosis/queries';
import type { Target } from '@mcp-inspect/protocol/target';
import { traceQueries } from '@mcp-inspect/trace/view/queries';
import { callsHandlers } from './calls/calls-handlers.ts';
import { configHandlers } from './configs/config-handlers.ts';
import type { Api, ParamsOf, ProxyMessage, ResultOf } from './contract.ts';
import { exportHandlers } from './export/export-handlers.ts';
import type { Installation } from './export/export-trace.ts';
import { liveActions } from './sessions/session-actions.ts';
import type { Sessions } from './sessions/sessions.ts';
import { unmaskTarget } from './sessions/unmask.ts';
import { forgetTarget, listRecents, rememberTarget } from './state/recents.ts';
import { tapHandlers } from './taps/tap-handlers.ts';
import type { Taps } from './taps/taps.ts';
import { traceHandlers } from './traces/trace-handlers.ts';

/** The page that asked. */
export interface Caller {
  tellOtherPages(message: ProxyMessage): void;
}

export type Handlers = {
  [Name in keyof Api]: (params: ParamsOf<Name>, caller: Caller) => ResultOf<Name> | Promise<ResultOf<Name>>;
};

/** Turns functions of a session's part into handlers that find that part by the session's id. */
function bySession<Part, Name extends keyof Api>(
  functions: Record<Name, (part: Part, params: never) => unknown>,
  find: (id: string) => Part,
): Pick<Handlers, Name> {
  const bound = (Object.keys(functions) as Name[]).map((name) => [
    name,
    (params: { session: string }) => functions[name](find(params.session), params as never),
  ]);
  return Object.fromEntries(bound);
}

export function createHandlers(
  sessions: Sessions,
  taps: Taps,
  demo: Target,
  installation: Installation,
  configFile?: string,
): Handlers {
  return {
    ...bySession(traceQueries, (id) => sessions.get(id).view),
    ...bySession(diagnosisQueries, (id) => sessions.get(id).view),
    ...bySession(findingQueries, (id) => sessions.findings.of(sessions.get(id))),
    ...bySession(costQueries, (id) => sessions.get(id).view),
    ...bySession(liveActions, (id) => sessions.live(id)),
    ...configHandlers(sessions, configFile),
    ...tapHandlers(sessions, taps),
    ...traceHandlers(sessions),
    ...callsHandlers(sessions),
    ...exportHandlers(sessions, installation),

    async connect({ target: typed, replaces }) {
      const target = replaces ? unmaskTarget(typed, sessions.live(replaces).client.target) : typed;
      // A target that cannot start must not cost the old session, and one that can may need its port and drafts.
      if (replaces && !findTargetProblem(target)) await sessions.close(replaces);
      const { id } = sessions.start(target);
      rememberTarget(target);
      return { session: id };
    },
    connectDemo: () => ({ session: sessions.start(demo).id }),
    closeSession: ({ session }) => sessions.close(session),
    recents: listRecents,
    forgetRecent: ({ target }) => forgetTarget(target),

    muteRule: ({ session, rule, muted }) => sessions.findings.mute(sessions.get(session), rule, muted),
    drafts: ({ session }) => sessions.get(session).drafts.all(),
    saveDraft(draft, caller) {
      sessions.get(draft.session).drafts.set(draft.key, draft.value);
      caller.tellOtherPages({ draft });
    },
  };
}
