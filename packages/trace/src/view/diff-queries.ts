import type { Translatable } from '@mcp-inspect/i18n';
import { clip, compact, diffJson, type TextDiff } from '@mcp-inspect/json';
import { isRunMethod } from '@mcp-inspect/protocol';
import { diffCatalogs, type EntryChange, summarizeChanges } from '../changes/catalog-diff.ts';
import type { CatalogState, Lists } from '../changes/catalog-history.ts';
import { exchange, valueText } from './exchange-queries.ts';
import { type Row, readRow } from './log-queries.ts';
import type { TraceView } from './trace-view.ts';

export interface CatalogChanges extends Omit<CatalogState, 'lists'> {
  row: number;
  summary: Translatable;
  /** At most `MAX_CHANGES`. `count` is the full number. */
  changes: EntryChange[];
  count: number;
}

export interface ResultDiff extends TextDiff {
  /** Whether the two calls were given the same arguments. */
  isSameCall: boolean;
}

const MAX_CHANGES = 200;
const MAX_VALUE = 2000;
const MAX_RESULTS = 50;
const ROWS_SCANNED = 100_000;
const diffCache = new WeakMap<Lists, WeakMap<Lists, EntryChange[]>>();

const shorten = (text?: string) => text && (text.length > MAX_VALUE ? clip(text, MAX_VALUE) : compact(text));

function changesBetween(view: TraceView, before: CatalogState, { lists, ...state }: CatalogState): CatalogChanges {
  const byBefore = diffCache.get(lists) ?? new WeakMap();
  const all: EntryChange[] = byBefore.get(before.lists) ?? diffCatalogs(before.lists, lists);
  diffCache.set(lists, byBefore.set(before.lists, all));
  const changes = all.slice(0, MAX_CHANGES).map((change) => ({
    ...change,
    details: change.details.map((each) => ({ ...each, before: shorten(each.before), after: shorten(each.after) })),
  }));
  const row = view.conversation.rows.rowOf(state.seq);
  return { ...state, row, summary: summarizeChanges(all), changes, count: all.length };
}

/** `each`: every change of the catalog, newest first. `latest`: only the last one. `all`: first state against last. */
export function catalogChanges(view: TraceView, { span }: { span: 'each' | 'latest' | 'all' }): CatalogChanges[] {
  const { states, current } = view.conversation.history;
  const chosen = span === 'each' ? states : span === 'latest' ? states.slice(-2) : [...states.slice(0, 1), current];
  const steps = chosen.slice(1).map((state, index) => changesBetween(view, chosen[index] as CatalogState, state));
  return steps.filter(({ count }) => count > 0).reverse();
}

/** The latest calls that were answered, newest first, and the last call before `row` with the same subject. */
export function comparableResults(view: TraceView, { row }: { row: number }): { previous?: Row; latest: Row[] } {
  const { rows } = view.conversation;
  const subject = (each: number) => rows.template(each) ?? rows.name(each);
  function answered(from: number, limit: number, isMatch: (each: number) => boolean): Row[] {
    const found: Row[] = [];
    for (let each = from; each > Math.max(0, from - ROWS_SCANNED) && found.length < limit; each--) {
      const ending = each !== row && isMatch(each) ? rows.ending(each) : undefined;
      if (ending && view.entries.summarize(ending).kind === 'response') found.push(readRow(view, each));
    }
    return found;
  }
  const isRun = (each: number) => isRunMethod(rows.method(each));
  const hasSameSubject = (each: number) => rows.method(each) === rows.method(row) && subject(each) === subject(row);
  return { previous: answered(row, 1, hasSameSubject)[0], latest: answered(rows.count, MAX_RESULTS, isRun) };
}

/** Null unless both rows were answered. */
export function resultDiff(view: TraceView, { before, after }: { before: number; after: number }): ResultDiff | null {
  const [old, now] = [before, after].map((row) => {
    const reply = exchange(view, { row })?.reply;
    const text = reply && valueText(view, { ...reply, path: reply.verdict.path });
    if (!text) return undefined;
    const { rows } = view.conversation;
    const args = valueText(view, { ...rows.delivered(row), path: ['params', 'arguments'] });
    return { text, call: `${rows.name(row)} ${compact(args ?? '{}')}` };
  });
  return old && now ? { ...diffJson(old.text, now.text), isSameCall: old.call === now.call } : null;
}
