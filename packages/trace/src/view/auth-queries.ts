import type { Translatable } from '@mcp-inspect/i18n';
import { failureText } from '@mcp-inspect/protocol';
import type { EventOf, TraceEvent } from '../events.ts';
import type { EntrySummary } from './entry-reader.ts';
import type { TraceView } from './trace-view.ts';

/** One step of signing in, with the request that it made or that caused it. */
export interface AuthStep {
  seq: number;
  t: number;
  row: number;
  /** Absent if the step is an OAuth HTTP request. */
  event?: EventOf<'auth'>;
  request?: EventOf<'http-request'>;
  /** Absent until there is an answer. */
  status?: number;
  error?: Translatable;
  /** The request and all that came in answer to it. */
  entries: EntrySummary[];
}

const MAX_ROW_ENTRIES = 200;

function readStep(view: TraceView, seq: number): AuthStep {
  const { rows } = view.conversation;
  const own = view.entries.load({ seq }).event;
  const event = own.type === 'auth' ? own : undefined;
  const requestSeq = event ? event.request : seq;
  const exchange: TraceEvent[] = [];
  let scanned = 0;
  for (const ref of requestSeq && rows.rowOf(requestSeq) ? rows.entries(rows.rowOf(requestSeq)) : []) {
    if (++scanned > MAX_ROW_ENTRIES) break;
    const each = view.store.get(ref.seq);
    if (each?.type.startsWith('http-') && ('request' in each ? each.request : each.seq) === requestSeq)
      exchange.push(each);
  }
  const httpError = exchange.find((each) => each.type === 'http-error');
  return {
    seq,
    t: own.t,
    row: rows.rowOf(requestSeq ?? seq),
    event,
    request: exchange.find((each) => each.type === 'http-request'),
    status: exchange.find((each) => each.type === 'http-response')?.status,
    error: httpError && failureText(httpError),
    entries: exchange.map((each) => view.entries.summarize({ seq: each.seq })),
  };
}

export const authSteps = (view: TraceView): AuthStep[] =>
  view.conversation.auth.steps.map((seq) => readStep(view, seq));
