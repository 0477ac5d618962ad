import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { Conversation } from '@mcp-inspect/trace';

/** Which of the server's tools the saved calls reach. */
export interface Coverage {
  called: string[];
  notCalled: string[];
  /** Rounded down to one decimal, so that 100 means every tool. Absent if the list is not known in full. */
  percent?: number;
}

export const COVERAGE_UNKNOWN = msg(
  'coverage.unknown',
  'Coverage is not known, because the server did not give its whole list of tools.',
);

/** `hasTools` tells if the server declares tools. Names that it does not list are ignored. */
export function measureCoverage(
  catalog: Conversation['catalog'],
  hasTools: boolean,
  names: (string | undefined)[],
): Coverage {
  const [listed, reached] = [[...new Set(catalog.entries('tools').map(({ id }) => id))], new Set(names)];
  const called = listed.filter((name) => reached.has(name));
  const percent = listed.length === 0 ? 100 : Math.floor((called.length * 1000) / listed.length) / 10;
  const isKnown = catalog.lists.tools?.complete ?? !hasTools;
  return { called, notCalled: listed.filter((name) => !reached.has(name)), percent: isKnown ? percent : undefined };
}

/** Compares the counts, because `percent` is rounded. */
export const reachesCoverage = ({ called, notCalled, percent }: Coverage, threshold: number): boolean =>
  percent !== undefined &&
  (notCalled.length === 0 || (called.length * 100) / (called.length + notCalled.length) >= threshold);

export function describeCoverage({ called, notCalled, percent }: Coverage): Translatable {
  if (percent === undefined) return COVERAGE_UNKNOWN;
  return msg(
    'coverage.summary',
    '{total, plural, =0 {The server lists no tools.} one {Called {called} of # tool ({percent}%).} other {Called {called} of # tools ({percent}%).}}',
    { called: called.length, total: called.length + notCalled.length, percent: String(percent) },
  );
}
