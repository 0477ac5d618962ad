// The file that `diff --update` writes. It is made to be read in a pull request.
import { t } from '@mcp-inspect/i18n/translate';
import {
  arrayText,
  compact,
  indent,
  itemsOf,
  MAX_NESTING,
  membersOf,
  nestingDepth,
  objectText,
  rangeFinder,
  sliceAt,
  stringAt,
  typeOf,
  unicodeEscape,
} from '@mcp-inspect/json';
import { LIST_KINDS, LISTS } from '@mcp-inspect/protocol';
import type { EntryChange, Lists } from '@mcp-inspect/trace';

export const BASELINE_FORMAT = 'mcp-inspect-baseline';
const VERSION = 1;
const MAX_SORTED_DEPTH = 64;
const FIRST_KEYS = ['name', 'uri', 'uriTemplate', 'title', 'type', 'description'];
/** What a reviewer could not see: controls, zero-width and bidirectional marks, and tag characters. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** By code unit, since a locale's order differs between machines. */
const compareText = (one: string, other: string) => Number(one > other) - Number(one < other);
const rank = (key: string) => (FIRST_KEYS.includes(key) ? FIRST_KEYS.indexOf(key) : FIRST_KEYS.length);

function normalize(text: string, depth: number): string {
  const type = typeOf(text);
  // Python writes Chinese as \u escapes.
  if (type === 'string') return JSON.stringify(JSON.parse(text));
  if (depth > MAX_SORTED_DEPTH || (type !== 'array' && type !== 'object')) return compact(text);
  if (type === 'array') return arrayText(itemsOf(text).map((item) => normalize(item, depth + 1)));
  const members = membersOf(text).sort(([one], [other]) => rank(one) - rank(other) || compareText(one, other));
  return objectText(members.map(([key, value]) => [key, normalize(value, depth + 1)] as const));
}

/** The same JSON value on one line, with sorted keys, readable strings and the numbers as they were written. */
export const reviewable = (json: string): string =>
  normalize(json, 0).replace(INVISIBLE, (char) => char.split('').map(unicodeEscape).join(''));

export function baselineText(lists: Lists): string {
  const { instructions } = lists;
  // One item for each line, so that an edit to long instructions is a short diff.
  const lines = instructions === '' ? [] : instructions?.split('\n');
  const listTexts = LIST_KINDS.map((kind) => {
    const entries = lists[kind]?.toSorted((one, other) => compareText(one.id, other.id));
    return [LISTS[kind].key, entries && arrayText(entries.map(({ text }) => reviewable(text)))] as const;
  });
  const text = objectText([
    ['format', JSON.stringify(BASELINE_FORMAT)],
    ['version', String(VERSION)],
    ['instructions', lines && reviewable(JSON.stringify(lines))],
    ...listTexts,
  ]);
  return `${indent(text)}\n`;
}

/** Throws if it is a baseline of a version that this release cannot read. */
export function isBaseline(json: string): boolean {
  if (stringAt(json, ['format']) !== BASELINE_FORMAT) return false;
  const version = sliceAt(json, ['version']) ?? 'null';
  if (Number(JSON.parse(version)) === VERSION) return true;
  throw new Error(
    t('The baseline has version {version}, and this mcp-inspect reads version {known}. Update mcp-inspect.', {
      version,
      known: VERSION,
    }),
  );
}

/** Undefined if the file does not say what the instructions were. */
export function instructionsOf(json: string): string | undefined {
  const text = sliceAt(json, ['instructions']);
  if (text === undefined) return undefined;
  const lines = [JSON.parse(text) ?? []].flat();
  if (lines.every((line) => typeof line === 'string')) return lines.join('\n');
  throw new Error(t('The member "instructions" is not a list of lines.'));
}

/** Finds the line of a change's entry in the file, or that of its list if the entry is new. */
export function lineFinder(text: string, lists: Lists): (change: EntryChange) => number | undefined {
  // The parser recurses.
  if (nestingDepth(text) > MAX_NESTING) return () => undefined;
  const rangeOf = rangeFinder(text);
  return ({ kind, id }) => {
    const index = kind === 'instructions' ? -1 : (lists[kind] ?? []).findIndex((entry) => entry.id === id);
    const key = kind === 'instructions' ? kind : LISTS[kind].key;
    const range = rangeOf(index < 0 ? [key] : [key, index]);
    return text.slice(0, range.from).split('\n').length;
  };
}
