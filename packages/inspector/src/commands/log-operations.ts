// What `log` reads from a trace or from a session.
import { setImmediate } from 'node:timers/promises';
import { msg, UserError } from '@mcp-inspect/i18n';
import { type EntrySummary, exchange, type Row, readRow, type TraceEvent, type TraceView } from '@mcp-inspect/trace';
import { optionalNumber, text, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';

const MAX_ROWS = 1_000_000;

export interface LogRow extends Row {
  /** The event that ended the row, such as its reply. */
  endSeq?: number;
}

export interface LogPage {
  rows: LogRow[];
  /** How many rows match, shown or not. */
  matching: number;
  lastSeq: number;
}

export interface LogEvent {
  event: TraceEvent;
  /** A batch has a row for each of its messages. */
  rows: LogRow[];
  /** A request's reply, a reply's request, or the other lines of a stack trace. */
  counterparts: TraceEvent[];
  /** The rest of its rows, such as progress and HTTP heads. */
  others: EntrySummary[];
}

const logRow = (view: TraceView, id: number): LogRow => ({
  ...readRow(view, id),
  endSeq: view.conversation.rows.ending(id)?.seq,
});

/** A session goes on during the search. What it records meanwhile is not waited for, since a flood may never end. */
async function findRows(view: TraceView, filter: string): Promise<readonly number[]> {
  const search = view.search(filter);
  const { rows } = view.conversation;
  const entries = rows.entryCount;
  let matches = search.advance();
  while (Math.round(search.progress * rows.entryCount) < entries) {
    await setImmediate();
    matches = search.advance();
  }
  return Array.from(matches);
}

/** The last `most` rows that match, or with `since` the first that have an event after it. */
export const readLog = operation(
  { filter: text, since: optionalNumber, most: optionalNumber },
  async (view: TraceView, { filter, since, most = Infinity }): Promise<LogPage> => {
    const { rows, lastSeq } = view.conversation;
    const matches = (await findRows(view, filter)).filter((row) => rows.last(row).seq > (since ?? 0));
    let shown = matches.slice(-most);
    if (since !== undefined) {
      // Rows that began earlier do not count, and a batch is not split. So the next page always makes progress.
      const firstNew = matches.findLastIndex((row) => rows.first(row).seq <= since) + 1;
      const lastRow = matches[firstNew + most - 1];
      shown = lastRow ? matches.filter((row) => rows.first(row).seq <= rows.first(lastRow).seq) : matches;
    }
    if (shown.length > MAX_ROWS)
      throw new UserError(
        msg('log.too-many-rows', 'More than {limit, number} rows match. Narrow them with --filter or --since.', {
          limit: MAX_ROWS,
        }),
      );
    return { rows: shown.map((row) => logRow(view, row)), matching: matches.length, lastSeq };
  },
);

function rowsOfEvent({ conversation: { rows } }: TraceView, seq: number): number[] {
  const found = new Set<number>();
  for (let entry = 1; entry <= rows.entryCount; entry++)
    if (rows.entry(entry).seq === seq) found.add(rows.rowOfEntry(entry));
  return [...found];
}

function counterpartsIn(row: LogRow, entries: EntrySummary[], seq: number): number[] {
  if (row.isStack) return entries.map((entry) => entry.seq);
  if (row.fold) return [];
  const own = entries.find((entry) => entry.seq === seq);
  const opposite = own?.kind === 'request' ? 'response' : own?.kind === 'response' ? 'request' : undefined;
  // A call may have several rounds, each with an id of its own.
  const paired = entries.filter((entry) => opposite && entry.kind === opposite && entry.id === own?.id);
  if (paired.length > 0) return paired.map((entry) => entry.seq);
  return seq === row.seq ? [row.endSeq ?? seq] : [row.seq];
}

export const readEvent = operation({ seq: wholeNumber }, (view: TraceView, { seq }): LogEvent => {
  const { lastSeq } = view.conversation;
  const event = seq >= 1 && seq <= lastSeq ? view.store.get(seq) : undefined;
  if (!event)
    throw new UserError(
      msg('log.no-such-event', 'There is no event {seq}. The last one is {lastSeq}.', { seq, lastSeq }),
    );
  const rows = rowsOfEvent(view, seq).map((row) => logRow(view, row));
  const entries = rows.map(({ id }) => exchange(view, { row: id })?.entries ?? []);
  const paired = new Set(rows.flatMap((row, at) => counterpartsIn(row, entries[at] ?? [], seq)));
  paired.delete(seq);
  return {
    event,
    rows,
    counterparts: [...paired].flatMap((each) => view.store.get(each) ?? []),
    others: entries.flat().filter((entry) => entry.seq !== seq && !paired.has(entry.seq)),
  };
});
