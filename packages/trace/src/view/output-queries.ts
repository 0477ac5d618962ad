import { clip } from '@mcp-inspect/json';
import { readFrame } from '@mcp-inspect/protocol';
import { describeMessage } from '../log/describe.ts';
import { bannerWords } from '../log/folds.ts';
import type { EntryRef } from '../log/row-table.ts';
import { MAX_STACK_LINES } from '../stack/grouping.ts';
import { parseStack } from '../stack/parse.ts';
import { firstLineOf, locationOf, mainError, type Stack, throwingFrame } from '../stack/stack.ts';
import type { TraceView } from './trace-view.ts';

const FIRST_ROWS = 50;
const LAST_ROWS = 150;
const MAX_STACKS = 5;
const MAX_LINES_IN_ROW = 50;
const MAX_LINE_LENGTH = 2000;
const MAX_CACHED_SUMMARIES = 500;

/** One row of the log. */
export interface OutputItem {
  row: number;
  source: 'stderr' | 'stdout' | 'log';
  lines: string[];
  stack?: Stack;
}

export interface CallOutput {
  items: OutputItem[];
  /** How many rows in the middle, and lines of long folded rows, are left out. */
  omitted: number;
  /** Another call ran at the same time, and may have caused some of it. */
  isShared: boolean;
}

type Source = Pick<TraceView, 'conversation' | 'store'>;
/** Hides secrets. It runs before a line is shortened, since half a secret would not be found. */
type Mask = (text: string) => string;

function lineAt({ store }: Source, { seq, member }: EntryRef): string | undefined {
  const event = store.get(seq);
  if (event?.type === 'stderr' || event?.type === 'stdout') return event.text;
  const message = event?.type === 'frame' ? readFrame(event.text)[member ?? 0] : undefined;
  return message && describeMessage(message).english;
}

function readItem(view: Source, row: number, mask?: Mask): OutputItem {
  const { rows } = view.conversation;
  const mayBeStack = rows.output.mayBeStack(row);
  const lines: string[] = [];
  for (const ref of rows.entries(row)) {
    const line = lineAt(view, ref);
    if (line !== undefined) lines.push(clip(mask?.(line) ?? line, MAX_LINE_LENGTH));
    if (lines.length === (mayBeStack ? MAX_STACK_LINES : MAX_LINES_IN_ROW)) break;
  }
  const kind = rows.kind(row);
  const source = kind === 'stderr' || kind === 'stdout' ? kind : 'log';
  return { row, source, lines, stack: mayBeStack ? parseStack(lines) : undefined };
}

/** The stack trace that a row holds, or null. */
export function stackAt(view: Source, { row }: { row: number }): OutputItem | null {
  const item = view.conversation.rows.output.mayBeStack(row) ? readItem(view, row) : undefined;
  return item?.stack ? item : null;
}

/** What the server printed or logged during a call: the start, the end, and the last stack traces wherever they are. */
export function readCallOutput(view: Source, call: number, mask?: Mask): CallOutput {
  const { output } = view.conversation.rows;
  const { lastRow, count, isShared } = output.outputOf(call);
  if (count === 0) return { items: [], omitted: 0, isShared };
  const chosen = new Set<number>();
  function choose(from: number, step: number, most: number): void {
    for (let row = from, left = Math.min(most, count); left > 0 && row > call && row <= lastRow; row += step) {
      if (!output.callsOf(row).includes(call)) continue;
      chosen.add(row);
      left--;
    }
  }
  choose(call + 1, 1, FIRST_ROWS);
  choose(lastRow, -1, LAST_ROWS);
  const stackRows = output.stackRows.filter((row) => row > call && row <= lastRow);
  const linked = stackRows.filter((row) => output.callsOf(row).includes(call));
  for (const row of linked.slice(0, -MAX_STACKS)) chosen.delete(row);
  for (const row of linked.slice(-MAX_STACKS)) chosen.add(row);
  const items = [...chosen]
    .sort((a, b) => a - b)
    .map((row) => readItem(view, row, mask))
    .filter(({ lines }) => lines.length > 0);
  const { rows } = view.conversation;
  const unread = items.reduce((sum, { row, lines }) => sum + (rows.fold(row) ? rows.length(row) - lines.length : 0), 0);
  return { items, omitted: count - items.length + unread, isShared };
}

export const callOutput = (view: Source, { row }: { row: number }): CallOutput => readCallOutput(view, row);

/** A number that changes when a call's output does. It costs nothing, so the page can ask after every event. */
export function callOutputVersion({ conversation: { rows } }: Source, { row }: { row: number }): number {
  const { lastRow, count } = rows.output.outputOf(row);
  return count === 0 ? 0 : count * (MAX_STACK_LINES + 1) + rows.length(lastRow);
}

export const summarizeBanner = (view: Source, row: number): string => clip(bannerWords(readItem(view, row).lines));

const summaries = new WeakMap<Source, Map<string, string | undefined>>();

/** A stack trace in one line: the error and where it was thrown. */
export function summarizeStack(view: Source, row: number): string | undefined {
  const { rows } = view.conversation;
  if (!rows.output.mayBeStack(row)) return undefined;
  const known = summaries.get(view) ?? new Map<string, string | undefined>();
  summaries.set(view, known);
  const key = `${row} ${rows.length(row)}`;
  if (known.has(key)) return known.get(key);
  if (known.size >= MAX_CACHED_SUMMARIES) known.clear();
  const { stack } = readItem(view, row);
  const error = stack && mainError(stack);
  const frame = error && throwingFrame(error);
  const place = frame ? ` (${locationOf(frame).replace(/^.*[\\/]/, '')})` : '';
  known.set(key, error?.message ? clip(firstLineOf(error)) + place : undefined);
  return known.get(key);
}
