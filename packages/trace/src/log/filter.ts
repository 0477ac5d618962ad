import { msg, UserError } from '@mcp-inspect/i18n';
import { STATUSES } from '@mcp-inspect/protocol';
import { LEVELS, type Level, levelNamed } from './levels.ts';
import { ROW_KINDS, type RowTable } from './row-table.ts';
import { STATUS_ALIASES, type StatusAlias } from './status-alias.ts';

export interface RowFacts extends Pick<RowTable, 'kind' | 'from' | 'method' | 'name' | 'status' | 'durationMs'> {
  level?(row: number): Level | undefined;
  view?(row: number): number | undefined;
  /** For the server's output: the calls that were running. */
  callsOf?(row: number): readonly number[];
  statusAlias?(row: number): StatusAlias | undefined;
}
export type RowTest = (rows: RowFacts, row: number) => boolean;

/** A row must match all terms. Words are searched in the text of its events, ignoring case. */
export interface Filter {
  tests: RowTest[];
  words: { text: string; negated: boolean }[];
  readsLevels?: true;
  /** The same filter, but with the lines that have no level. Absent unless a `level:` term leaves them out. */
  withNoLevel?: string;
}

export class FilterError extends UserError {}

const MAX_WORDS = 8;
/** A value that is still being typed. */
const IS_UNFINISHED = /^[<>=]*$/;
/** Also accepts the full-width colon, which Chinese input methods type. */
const TERM = /(-?)(?:([a-z]+)([:：]))?(?:"([^"]*)"?|(\S*))/gi;

/** `tool-error`, `tool_error` and `"tool error"` all name one status, and a prefix is enough. */
function choose<Choice extends string>(field: string, value: string, choices: readonly Choice[]): Choice[] {
  const normalize = (text: string) => text.replace(/[\s_-]/g, '').replace(/^timeout$/, 'timedout');
  return value.split(',').flatMap((part) => {
    const found = choices.filter((choice) => normalize(choice).startsWith(normalize(part)));
    if (found.length === 0) {
      const params = { field, choices: choices.map((choice) => choice.replace(' ', '-')).join(', ') };
      throw new FilterError(msg('filter.unknown-value', 'After {field}: write one of {choices}.', params));
    }
    return part ? found : [];
  });
}

const contains = (label: string | undefined, value: string) =>
  label !== undefined && value.split(',').some((part) => part && label.toLowerCase().includes(part));

function durationTest(value: string): RowTest {
  const [, comparison = '>=', amount, unit] = /^([<>]=?)?(\d+(?:\.\d+)?)(ms|s)?$/.exec(value) ?? [];
  if (!amount)
    throw new FilterError(msg('filter.bad-duration', 'After duration: write a limit such as >100, >1.5s or <20ms.'));
  const bound = Number(amount) * (unit === 's' ? 1000 : 1);
  return (rows, row) => {
    const duration = rows.durationMs(row);
    if (duration === undefined) return false;
    return duration === bound ? comparison.endsWith('=') : duration > bound === comparison.startsWith('>');
  };
}

/** `critical` and the other names that servers use stand for one of the four levels. */
const chooseLevels = (value: string) =>
  choose(
    'level',
    value.replace(/[^,]+/g, (name) => levelNamed(name) ?? name),
    [...LEVELS, 'none'],
  );

export const isOutput = (rows: RowFacts, row: number): boolean =>
  rows.kind(row) === 'stderr' || rows.kind(row) === 'stdout' || rows.method(row) === 'notifications/message';

const FIELDS: Record<string, (value: string) => RowTest> = {
  method: (value) => (rows, row) => contains(rows.method(row), value),
  tool: (value) => (rows, row) => {
    const isTool = (call: number) => rows.method(call) === 'tools/call' && contains(rows.name(call), value);
    return isTool(row) || rows.callsOf?.(row).some(isTool) === true;
  },
  view: (value) => (rows, row) => rows.view?.(row) === Number(value),
  duration: durationTest,
  status(value) {
    const chosen: unknown[] = choose('status', value, [...STATUSES, ...STATUS_ALIASES]);
    // A search for errors should also find tools that failed.
    if (chosen.includes('error')) chosen.push('tool error');
    const hasAlias = STATUS_ALIASES.some((alias) => chosen.includes(alias));
    return (rows, row) => chosen.includes(rows.status(row)) || (hasAlias && chosen.includes(rows.statusAlias?.(row)));
  },
  level(value) {
    const chosen: unknown[] = chooseLevels(value);
    return (rows, row) => chosen.includes(rows.level?.(row) ?? (isOutput(rows, row) && 'none'));
  },
  kind(value) {
    const chosen = choose('kind', value, ROW_KINDS);
    return (rows, row) => chosen.includes(rows.kind(row));
  },
  from(value) {
    const chosen: unknown[] = choose('from', value, ['client', 'server']);
    return (rows, row) => chosen.includes(rows.from(row));
  },
};

/** Reads `method:tools status:error,late -kind:stderr duration:>100 "free text"`. */
export function parseFilter(source: string): Filter {
  const filter: Filter = { tests: [], words: [] };
  for (const [, minus, field, colon, quoted, bare] of source.toLowerCase().matchAll(TERM)) {
    const value = quoted ?? bare ?? '';
    const makeTest = field && Object.hasOwn(FIELDS, field) ? FIELDS[field] : undefined;
    if (makeTest) {
      if (IS_UNFINISHED.test(value)) continue;
      const test = makeTest(value);
      if (field === 'level') filter.readsLevels = true;
      filter.tests.push(minus ? (rows, row) => !test(rows, row) : test);
    } else if (minus && !field && /^\d/.test(bare ?? '')) {
      filter.words.push({ text: `-${value}`, negated: false }); // An error code, not an exclusion.
    } else if (field || value) {
      filter.words.push({ text: field ? field + colon + value : value, negated: minus === '-' });
    }
  }
  const widened = source.replace(TERM, (term, minus, field, _colon, quoted, bare) => {
    const value = (quoted ?? bare).toLowerCase();
    const leavesOut =
      !minus && field?.toLowerCase() === 'level' && !IS_UNFINISHED.test(value) && !chooseLevels(value).includes('none');
    return leavesOut ? `level:${value.replace(/\s/g, '')},none` : term;
  });
  if (widened !== source) filter.withNoLevel = widened;
  if (filter.words.length > MAX_WORDS)
    throw new FilterError(
      msg('filter.too-many-words', 'A filter can have at most {max} words. Put quotes around a phrase.', {
        max: MAX_WORDS,
      }),
    );
  return filter;
}
