import { addCall, removeCall, replaceCall } from '@mcp-inspect/calls/edit';
import { propose } from '@mcp-inspect/calls/propose';
import { ENV } from '@mcp-inspect/calls/references';
import type { Handlers } from '../api.ts';
import type { HostedSession } from '../sessions/hosted-session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { CallsActions, CallsVersions, SavedCalls } from './calls-contract.ts';
import { Runs } from './runs.ts';
import { seenCall } from './seen-call.ts';
import { WatchedFile } from './watched-file.ts';

export const callsVersions: CallsVersions = { file: 0, runs: 0 };

export function callsHandlers(sessions: Sessions): Pick<Handlers, keyof CallsActions> {
  const bump = (version: keyof CallsVersions) => () => {
    callsVersions[version]++;
    sessions.changed();
  };
  const file = new WatchedFile(bump('file'));
  const allRuns = new WeakMap<HostedSession, Runs>();

  function runsOf(id: string): Runs {
    const session = sessions.get(id);
    const runs = allRuns.get(session) ?? new Runs(session, bump('runs'));
    allRuns.set(session, runs);
    return runs;
  }

  function savedCalls(): SavedCalls {
    try {
      return { path: file.path, calls: file.calls() };
    } catch (error) {
      return { path: file.path, calls: [], problem: (error as Error).message };
    }
  }

  return {
    savedCalls,
    proposeCall({ session, from }) {
      const { calls } = savedCalls();
      const captures = calls.flatMap(({ capture }) => capture.map(([name]) => name));
      const known = [...runsOf(session).values].filter(([name]) => name.startsWith(ENV) || captures.includes(name));
      const names = { calls: calls.map(({ name }) => name), captures };
      return propose(seenCall(sessions.get(session).view, from), new Map(known), names);
    },
    addCall({ session, source, values }) {
      const runs = runsOf(session);
      file.change((text) => addCall(text, source));
      for (const [name, value] of values) runs.values.set(name, value);
    },
    replaceCall: ({ was, source }) => file.change((text) => replaceCall(text, was, source)),
    removeCall: ({ was }) => file.change((text) => removeCall(text, was)),

    runSaved({ session, name }) {
      const calls = file.calls();
      const chosen = calls.filter((call) => name === undefined || call.name === name);
      if (chosen.length === 0) throw new Error(`${file.path} holds no ${name === undefined ? 'calls' : 'such call'}.`);
      runsOf(session).runSaved(sessions.live(session), calls, chosen);
    },
    savedResults: ({ session }) => runsOf(session).savedResults(savedCalls().calls),
    exerciseSheet: ({ session, tool, options }) => runsOf(session).sheet(tool, options),
    sendSheet: ({ session, sheet }) => runsOf(session).sendSheet(sessions.live(session), sheet),
    stopRun: ({ session }) => runsOf(session).stop(),
  };
}
