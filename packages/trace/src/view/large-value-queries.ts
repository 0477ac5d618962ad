// A value that is too large to send to the page is read in pieces and searched here.
import { msg, UserError } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { sliceAt, typeOf } from '@mcp-inspect/json';
import type { EntryRef } from '../log/row-table.ts';
import type { TraceView } from './trace-view.ts';

/** Refers to a string's decoded content, or any other value's JSON. The empty path means the whole entry. */
export type ValueRef = EntryRef & { path: JsonPath };

export interface Piece {
  text: string;
  /** Offsets in the whole value, moved forward if they would split a character. */
  start: number;
  end: number;
  total: number;
}

export interface Matches {
  /** At most `MAX_OFFSETS`. `count` is the full number. */
  offsets: number[];
  count: number;
}

const MAX_PIECE = 1_000_000;
const MAX_OFFSETS = 1000;
const MAX_SEARCH_LENGTH = 1000;
const lastRead = new WeakMap<TraceView, { key: string; text: string }>();

function readValue(view: TraceView, { seq, member, path }: ValueRef): string {
  const key = JSON.stringify([seq, member, path]);
  const cached = lastRead.get(view);
  if (cached?.key === key) return cached.text;
  const slice = sliceAt(view.entries.load({ seq, member }).text, path);
  if (slice === undefined) throw new UserError(msg('trace.no-value', 'This value is not in the trace.'));
  const text = path.length > 0 && typeOf(slice) === 'string' ? (JSON.parse(slice) as string) : slice;
  lastRead.set(view, { key, text });
  return text;
}

export function valuePiece(view: TraceView, query: ValueRef & { offset: number; length: number }): Piece {
  const whole = readValue(view, query);
  const boundary = (at: number) => Math.min(whole.length, (whole.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);
  const start = boundary(query.offset);
  const end = boundary(query.offset + Math.min(query.length, MAX_PIECE));
  return { text: whole.slice(start, end), start, end, total: whole.length };
}

/** Finds plain text, ignoring case. */
export function searchValue(view: TraceView, query: ValueRef & { text: string }): Matches {
  const matches: Matches = { offsets: [], count: 0 };
  if (query.text.length > MAX_SEARCH_LENGTH)
    throw new UserError(
      msg('trace.search-too-long', 'Search for at most {max} characters.', { max: MAX_SEARCH_LENGTH }),
    );
  if (!query.text) return matches;
  const whole = readValue(view, query);
  const pattern = new RegExp(query.text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  while (pattern.test(whole)) {
    if (matches.count++ < MAX_OFFSETS) matches.offsets.push(pattern.lastIndex - query.text.length);
  }
  return matches;
}
