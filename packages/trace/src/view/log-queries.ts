import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import type { Side, Status } from '@mcp-inspect/protocol';
import { FilterError } from '../log/filter.ts';
import type { Fold } from '../log/folds.ts';
import type { Intervention } from '../log/holds.ts';
import type { Level } from '../log/levels.ts';
import type { RowKind, RowTable } from '../log/row-table.ts';
import { type StatusAlias, statusAlias } from '../log/status-alias.ts';
import type { EntrySummary } from './entry-reader.ts';
import { summarizeBanner, summarizeStack } from './output-queries.ts';
import type { TraceView } from './trace-view.ts';

/** One line of the log. */
export interface Row {
  id: number;
  /** Its first event. */
  seq: number;
  t: number;
  kind: RowKind;
  from?: Side;
  method?: string;
  name?: string;
  summary: Translatable;
  status?: Status;
  durationMs?: number;
  /** Bytes of the reply, or else of the first entry. */
  size: number;
  entryCount: number;
  /** The version check (`server/discover`), or the stderr that it caused. */
  probe?: true;
  /** An expected failure: a version check that `initialize` followed, or a 405 to an optional HTTP method. */
  harmless?: true;
  /** What ended the row. Absent after a successful or late reply. */
  outcome?: Translatable;
  /** The code of the JSON-RPC error that ended the row. */
  errorCode?: number;
  /** The JSON-RPC id of its first message, as JSON. */
  rpcId?: string;
  /** How its first message breaks JSON-RPC. */
  fault?: Translatable;
  intervention?: Intervention;
  /** What `tap --watch` wrote: the row's first message, or the one that ended it. */
  byTap?: 'sent' | 'answered';
  /** A stack trace. Its summary is the error and where it was thrown. */
  isStack?: true;
  level?: Level;
  fold?: Fold;
  /** For a row of a view: the row of the tool call that it shows. */
  callRow?: number;
}

export interface RowWindow {
  rows: Row[];
  /** The index of the first of these rows among all that match. */
  start: number;
  matching: number;
  /** Without the rows that were cleared. */
  total: number;
  cleared?: number;
  /** How many rows are left out only because they have no level, and the filter that includes them. */
  noLevel?: { count: number; filter: string };
  /** Search progress, from 0 to 1. While it is below 1, repeat the query to continue the search. */
  searched: number;
  /** What is wrong with the filter. */
  problem?: Translatable;
}

const MAX_WINDOW = 500;
const MAX_ROWS_TO_FALLBACK = 2000;

function fellBackAfter(rows: RowTable, probe: number): boolean {
  for (let row = probe + 1; row <= Math.min(rows.count, probe + MAX_ROWS_TO_FALLBACK); row++) {
    if (rows.method(row) === 'server/discover') return false;
    if (rows.method(row) === 'initialize') return true;
  }
  return false;
}

function isHarmless(rows: RowTable, row: Row, ending: EntrySummary | undefined): boolean {
  if (row.probe) return row.kind === 'stderr' || (row.status !== 'ok' && fellBackAfter(rows, row.id));
  return row.kind === 'http' && row.method !== 'POST' && ending?.httpStatus === 405;
}

function describeOutcome(status: Status | undefined, ending: EntrySummary): Translatable | undefined {
  if (status === 'invalid') return ending.fault ?? msg('log.invalid-result', 'The result has the wrong structure.');
  return status === 'ok' || status === 'late' ? undefined : ending.summary;
}

export function readRow(view: TraceView, id: number): Row {
  const { rows } = view.conversation;
  const first = view.entries.summarize(rows.first(id));
  const delivered = rows.edits.has(id) ? view.entries.summarize(rows.delivered(id)) : first;
  const endingRef = rows.ending(id);
  const ending = endingRef && view.entries.summarize(endingRef);
  const status = rows.status(id);
  const row: Row = {
    id,
    seq: first.seq,
    t: rows.start(id),
    kind: rows.kind(id),
    from: rows.from(id),
    method: rows.method(id),
    name: rows.name(id),
    summary: (ending?.type === 'model-end' && status === 'ok' ? ending : delivered).summary,
    status,
    durationMs: rows.durationMs(id),
    size: (ending?.type === 'frame' ? ending : delivered).size,
    entryCount: rows.length(id),
    probe: rows.kind(id) === 'app' ? undefined : first.probe,
    outcome: first.refusal ?? (ending && describeOutcome(status, ending)),
    errorCode: ending?.errorCode,
    rpcId: delivered.id,
    fault: delivered.fault,
    intervention: rows.interventions.get(id),
    byTap: first.byTap ? 'sent' : ending?.byTap && 'answered',
    level: view.levels.of(id),
    fold: rows.interventions.has(id) ? undefined : rows.fold(id),
    callRow: view.conversation.apps.get(rows.view(id) ?? 0)?.callRow,
  };
  if (row.fold === 'banner') return { ...row, summary: verbatim(summarizeBanner(view, id)), size: 0 };
  const stack = summarizeStack(view, id);
  if (stack) return { ...row, summary: verbatim(stack), size: 0, isStack: true };
  return isHarmless(rows, row, ending) ? { ...row, harmless: true } : row;
}

/** The word that the log shows in place of a row's status, if any. */
export function statusAliasAt(view: TraceView, id: number): StatusAlias | undefined {
  const { rows } = view.conversation;
  // Reading a row is slow, and few can have an alias.
  const mayHaveAlias =
    rows.interventions.has(id) ||
    rows.kind(id) === 'http' ||
    ['server/discover', 'subscriptions/listen', 'events/stream'].includes(rows.method(id) ?? '');
  return mayHaveAlias ? statusAlias(readRow(view, id)) : undefined;
}

/** How many entries a row has. A row changes only when an entry is added, so the page reloads it only then. */
export const rowLength = (view: TraceView, { row }: { row: number }): number => view.conversation.rows.length(row);

interface Selection {
  filter: string;
  /** The last `seq` at the time that the log was cleared. */
  cleared?: number;
}

const searchFor = (view: TraceView, { filter, cleared }: Selection) =>
  filter.trim() || cleared ? view.search(filter, cleared) : undefined;

/** `count` matching rows from `start`, or the last ones. */
export function rows(view: TraceView, query: Selection & { start: number | 'end'; count: number }): RowWindow {
  const all = view.conversation.rows.count;
  const total = query.cleared ? view.search('', query.cleared).advance().length : all;
  const cleared = all - total || undefined;
  try {
    const search = searchFor(view, query);
    const matches = search?.advance();
    const matching = matches?.length ?? total;
    const count = Math.min(query.count, MAX_WINDOW, matching);
    const start = Math.max(0, Math.min(query.start === 'end' ? matching : query.start, matching - count));
    const window = Array.from({ length: count }, (_, index) =>
      readRow(view, matches?.[start + index] ?? start + index + 1),
    );
    const filter = search?.filter.withNoLevel;
    const wider = filter ? view.search(filter, query.cleared) : undefined;
    const leftOut = wider ? wider.advance().length - matching : 0;
    const searched = Math.min(search?.progress ?? 1, wider?.progress ?? 1);
    const noLevel = filter && leftOut > 0 && searched === 1 ? { count: leftOut, filter } : undefined;
    return { rows: window, start, matching, total, cleared, noLevel, searched };
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    return { rows: [], start: 0, matching: 0, total, cleared, searched: 1, problem: error.text };
  }
}

/** A row's index among those that match, or -1. */
export function rowPosition(view: TraceView, { row, ...selection }: Selection & { row: number }): number {
  try {
    const matches = searchFor(view, selection)?.advance();
    return matches?.indexOf(row) ?? (row >= 1 && row <= view.conversation.rows.count ? row - 1 : -1);
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    return -1;
  }
}

/** A piece of the base64 that holds an event's bytes, when they are not UTF-8. */
export function bytePiece(view: TraceView, query: { seq: number; offset: number; length: number }): string {
  const { event } = view.entries.load({ seq: query.seq });
  return ('base64' in event && event.base64?.slice(query.offset, query.offset + query.length)) || '';
}

export const rowOfEvent = (view: TraceView, { seq }: { seq: number }): number => view.conversation.rows.rowOf(seq);

/** How many rows began in each of `bins` equal spans of the trace's time. */
export function activity({ conversation }: TraceView, { bins }: { bins: number }): number[] {
  const { rows, lastT } = conversation;
  const firstRowFrom = (t: number) => {
    let [low, high] = [1, rows.count + 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (rows.start(middle) < t) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const width = (lastT + 1) / bins;
  return Array.from({ length: bins }, (_, bin) => firstRowFrom((bin + 1) * width) - firstRowFrom(bin * width));
}
