import type { EntrySummary, Row, RowWindow } from '@mcp-inspect/trace';

/** The expanded row: its position among the matching rows, and the entries listed under it. */
export interface Expansion {
  position: number;
  row: Row;
  entries: EntrySummary[];
}

/** A row, or one entry of the expanded row. */
export interface Line {
  index: number;
  row: Row;
  entry?: EntrySummary;
}

export const lineOfRow = (position: number, expansion?: Expansion): number =>
  expansion && position > expansion.position ? position + expansion.entries.length : position;

/** The position of the row that a line shows or belongs to. */
export const rowOfLine = (line: number, expansion?: Expansion): number =>
  expansion && line > expansion.position ? Math.max(expansion.position, line - expansion.entries.length) : line;

export const entryOfLine = (line: number, expansion?: Expansion): EntrySummary | undefined =>
  expansion?.entries[line - expansion.position - 1];

/** Up to `count` lines starting at `first`. Lines whose rows are not fetched yet are skipped. */
export function linesIn(window: RowWindow, first: number, count: number, expansion?: Expansion): Line[] {
  return Array.from({ length: count }, (_, step) => first + step).flatMap((index) => {
    const entry = entryOfLine(index, expansion);
    const row = entry ? expansion?.row : window.rows[rowOfLine(index, expansion) - window.start];
    return row ? { index, row, entry } : [];
  });
}
