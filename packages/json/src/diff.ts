// Compares JSON as text, so that every digit, repeated key and change of order shows.

import { diffArrays } from 'diff';
import { MAX_COMPARED, MAX_DIFF_LINES } from './diff-limits.ts';
import { indent } from './format.ts';
import { characterStart, clip } from './text.ts';

/**
 * `text` has three parts: the shared start, the part that differs from the other version of the line, and the shared
 * end.
 */
export type DiffLine =
  { sign: ' ' | '-' | '+'; text: [start: string, differing: string, end: string] } | { sign: 'same'; count: number };

export interface TextDiff {
  lines: DiffLine[];
  removed: number;
  added: number;
  /** The limit that was reached, if the diff is incomplete. */
  limit?: 'lines' | 'edits' | 'size';
}

const MAX_EDITS = 1500;
const CONTEXT_LINES = 3;
const CONTEXT_WIDTH = 120;
const MAX_WIDTH = 1000;

const tail = (text: string, width: number) =>
  text.length > width ? `…${text.slice(characterStart(text, text.length - width))}` : text;

/** Splits `text` into the prefix it shares with `other`, the differing part and the shared suffix, each clipped. */
export function splitAtDifference(text: string, other: string | undefined): [string, string, string] {
  if (other === undefined) return [clip(text, MAX_WIDTH), '', ''];
  const shorter = Math.min(text.length, other.length);
  let start = 0;
  while (start < shorter && text.charCodeAt(start) === other.charCodeAt(start)) start++;
  start = characterStart(text, start);
  let end = 0;
  while (start + end < shorter && text.charCodeAt(text.length - end - 1) === other.charCodeAt(other.length - end - 1))
    end++;
  if (characterStart(text, text.length - end) < text.length - end) end--;
  const [from, to] = [text.slice(0, start), text.slice(text.length - end)];
  return [tail(from, CONTEXT_WIDTH), clip(text.slice(start, text.length - end), MAX_WIDTH), clip(to, CONTEXT_WIDTH)];
}

/** Also breaks after each `\n` inside a string, because tool results are often multi-line text. */
const linesOf = (json: string) =>
  indent(json)
    .replace(/\\./g, (sequence) => (sequence === '\\n' ? '\\n\n' : sequence))
    .split('\n');

function context(lines: string[], isFirst: boolean, isLast: boolean): DiffLine[] {
  const [leading, trailing] = [isFirst ? 0 : CONTEXT_LINES, isLast ? 0 : CONTEXT_LINES];
  const shown = (part: string[]) =>
    part.map((line): DiffLine => ({ sign: ' ', text: splitAtDifference(line, undefined) }));
  const count = lines.length - leading - trailing;
  if (count <= CONTEXT_LINES) return shown(lines);
  return [...shown(lines.slice(0, leading)), { sign: 'same', count }, ...shown(lines.slice(leading + count))];
}

function replacement(removed: string[], added: string[]): DiffLine[] {
  const side = (sign: '-' | '+', lines: string[], others: string[]) =>
    lines
      .slice(0, MAX_DIFF_LINES / 2)
      .map((line, index): DiffLine => ({ sign, text: splitAtDifference(line, others[index]) }));
  return [...side('-', removed, added), ...side('+', added, removed)];
}

/** Fallback when there are too many edits: everything from the first to the last difference is one change. */
function diffAsOneBlock(old: string[], now: string[]) {
  const start = old.findIndex((line, index) => line !== now[index]);
  const most = Math.min(old.length, now.length) - start;
  let end = 0;
  while (end < most && old.at(-end - 1) === now.at(-end - 1)) end++;
  return [
    { value: old.slice(0, start), added: false, removed: false },
    { value: old.slice(start, old.length - end), added: false, removed: true },
    { value: now.slice(start, now.length - end), added: true, removed: false },
    { value: old.slice(old.length - end), added: false, removed: false },
  ];
}

/** Returns no lines if the texts are equal or differ only in white space. */
export function diffJson(before: string, after: string): TextDiff {
  if (before === after) return { lines: [], removed: 0, added: 0 };
  if (Math.max(before.length, after.length) > MAX_COMPARED)
    return { lines: replacement([before], [after]), removed: 1, added: 1, limit: 'size' };
  const [old, now] = [linesOf(before), linesOf(after)];
  const aligned = diffArrays(old, now, { maxEditLength: MAX_EDITS });
  const parts = aligned ?? diffAsOneBlock(old, now);
  const count = (side: 'added' | 'removed') =>
    parts.reduce((sum, part) => sum + (part[side] ? part.value.length : 0), 0);
  const [removed, added] = [count('removed'), count('added')];
  if (removed + added === 0) return { lines: [], removed, added };
  const lines = parts.flatMap((part, index) => {
    const [previous, next] = [parts[index - 1], parts[index + 1]];
    if (part.removed) return replacement(part.value, next?.added ? next.value : []);
    if (part.added) return previous?.removed ? [] : replacement([], part.value);
    return context(part.value, !previous, !next);
  });
  const shown = lines.slice(0, MAX_DIFF_LINES);
  const isCut = shown.filter(({ sign }) => sign === '-' || sign === '+').length < removed + added;
  return { lines: shown, removed, added, limit: aligned ? (isCut ? 'lines' : undefined) : 'edits' };
}
