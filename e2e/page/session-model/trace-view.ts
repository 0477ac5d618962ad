// What a trace file says, read as docs/trace-format.md describes it and without our own reader.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Call, Session } from './model.ts';

const answerOf = ({ action, content }) => ({ action, why: content?.why });

function summarise(events) {
  const calls: Call[] = [];
  const [byId, bySeq, byQuestion] = [new Map(), new Map(), new Map()];
  const pending = (tool: string) => calls.find((call) => call.tool === tool && call.status === 'pending');
  let [phase, revision, callsBeforeRestart] = ['connecting', undefined, 0];

  function takeFrame({ seq, from, text }) {
    const { id, method, params, result } = JSON.parse(text);
    if (method === 'tools/call') {
      const call = params.inputResponses
        ? pending(params.name)
        : { tool: params.name, note: params.arguments?.note, status: 'pending', answers: [] };
      if (params.inputResponses) call.answers.push(answerOf(params.inputResponses.question));
      else calls.push(call);
      byId.set(id, call);
      bySeq.set(seq, call);
    } else if (method === 'elicitation/create')
      byQuestion.set(id, pending(params.message === 'Why?' ? 'ask' : 'twice'));
    else if (result && from === 'client' && byQuestion.get(id).status === 'pending')
      byQuestion.get(id).answers.push(answerOf(result));
    else if (result?.content && byId.get(id)?.status === 'pending') byId.get(id).status = 'ok';
  }

  for (const event of events) {
    const outcome = !event.failure || event.failure.kind === 'cancelled' ? 'cancelled' : 'error';
    if (event.type === 'frame') takeFrame(event);
    if (event.type === 'connect') [phase, callsBeforeRestart] = ['connecting', calls.length];
    if (event.type === 'ready') [phase, revision] = ['connected', event.revision];
    if (event.type === 'abandon' && bySeq.has(event.request)) bySeq.get(event.request).status = outcome;
    if (event.type !== 'close') continue;
    phase = outcome === 'error' ? 'failed' : 'disconnected';
    for (const call of calls) if (call.status === 'pending') call.status = outcome;
  }
  const count = (wanted: string) => events.filter(({ type }) => type === wanted).length;
  return { revision, phase, calls, callsBeforeRestart, processes: count('process-start') - count('process-exit') };
}

/** The events of each session, in the order of opening. A line that is still being written is left out. */
function readFiles(home: string) {
  const folder = join(home, 'traces');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1))
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => JSON.parse(line)))
    .sort(([first], [second]) => first.startedAt.localeCompare(second.startedAt))
    .map((lines) => lines.slice(1));
}

export const readTraces = (home: string) => readFiles(home).map(summarise);

export const serverPid = (home: string, session: number): number =>
  readFiles(home)[session].findLast(({ type }) => type === 'process-start').pid;

export const expectedTrace = ({ revision, phase, calls, callsBeforeRestart }: Session) => ({
  revision,
  phase,
  calls,
  callsBeforeRestart,
  processes: phase === 'connected' ? 1 : 0,
});
