import { Column } from '../column.ts';
import { isOutput } from '../log/filter.ts';
import { LEVELS, type Level, levelNamed, levelOfLine } from '../log/levels.ts';
import type { RowTable } from '../log/row-table.ts';
import type { EntryReader } from './entry-reader.ts';

const KNOWN = [undefined, ...LEVELS];

/** Reads a row's level when it is first shown or filtered, so that recording a flood costs nothing more. */
export class RowLevels {
  /** 0 until the row is read. */
  private readonly known = new Column(Uint8Array);

  constructor(
    private readonly rows: RowTable,
    private readonly entries: EntryReader,
  ) {}

  of = (row: number): Level | undefined => {
    if (!isOutput(this.rows, row)) return undefined;
    if (!this.known.get(row)) {
      const { message, text } = this.entries.load(this.rows.first(row));
      this.known.set(row, KNOWN.indexOf(message ? levelNamed(message.params.level) : levelOfLine(text)) + 1);
    }
    return KNOWN[this.known.get(row) - 1];
  };
}
