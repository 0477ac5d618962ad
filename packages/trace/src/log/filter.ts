import { STATUSES } from '@mcp-inspect/protocol/verdict';
import { ROW_KINDS, type RowTable } from './row-table.ts';

export type RowFacts = Pick<RowTable, 'kind' | 'from' | 'method' | 'name' | 'status' | 'durationMs'>;
export type RowTest = (rows: RowFacts, row: number) => boolean;

/** All terms must hold. A word is looked for in the text of a row's events, whatever its case. */
export interface Filter {
  tests: RowTest[];
  words: { text: string; negated: boolean }[];
}

export class FilterError extends Error {}

const MAX_WORDS = 8;
/** A Chinese input method types the wide colon. */
const TERM = /(-?)(?:([a-z]+)([:：]))?(?:"([^"]*)"?|(\S*))/gi;

/** `tool-error`, `tool_error` and `"tool error"` all name one status, and a start is enough. */
function choose<Choice extends string>(field: string, value: string, choices: readonly Choice[]): Choice[] {
  const squash = (text: string) => text.replace(/[\s_-]/g, '').replace(/^timeout$/, 'timedout');
  return value.split(',').flatMap((part) => {
    const found = choices.filter((choice) => squash(choice).startsWith(squash(part)));
    if (found.length === 0) throw new FilterError(`${field}: takes ${choices.join(', ').replace(/(\w) /g, '$1-')}`);
    return part ? found : [];
  });
}

const contains = (label: string | undefined, value: string) =>
  label !== undefined && value.split(',').some((part) => part && label.toLowerCase().includes(part));

function durationTest(value: string): RowTest {
  const [, comparison = '>=', amount, unit] = /^([<>]=?)?(\d+(?:\.\d+)?)(ms|s)?$/.exec(value) ?? [];
  if (!amount) throw new FilterError('duration: takes a bound such as >100, >1.5s or <20ms');
  const bound = Number(amount) * (unit === 's' ? 1000 : 1);
  return (rows, row) => {
    const duration = rows.durationMs(row);
    if (duration === undefined) return false;
    return duration === bound ? comparison.endsWith('=') : duration > bound === comparison.startsWith('>');
  };
}

const FIELDS: Record<string, (value: string) => RowTest> = {
  method: (value) => (rows, row) => contains(rows.method(row), value),
  tool: (value) => (rows, row) => rows.method(row) === 'tools/call' && contains(rows.name(row), value),
  duration: durationTest,
  status(value) {
    const chosen: unknown[] = choose('status', value, STATUSES);
    // Whoever looks for errors also wants the tools that failed.
    if (chosen.includes('error')) chosen.push('tool error');
    return (rows, row) => chosen.includes(rows.status(row));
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
      if (/^[<>=]*$/.test(value)) continue; // Still being typed.
      const test = makeTest(value);
      filter.tests.push(minus ? (rows, row) => !test(rows, row) : test);
    } else if (minus && !field && /^\d/.test(bare ?? '')) {
      filter.words.push({ text: `-${value}`, negated: false }); // An error code, not an exclusion.
    } else if (field || value) {
      filter.words.push({ text: field ? field + colon + value : value, negated: minus === '-' });
    }
  }
  if (filter.words.length > MAX_WORDS)
    throw new FilterError(`A filter takes at most ${MAX_WORDS} words; quote a phrase`);
  return filter;
}
