import { Column } from '../column.ts';
import { searchableText } from '../log/describe.ts';
import { type Filter, parseFilter } from '../log/filter.ts';
import type { RowTable } from '../log/row-table.ts';
import type { EventStore } from '../store.ts';

const SLICE_MS = 40;

/** The rows that match one filter. Text is searched a slice of time per call, so a long trace blocks nothing. */
export class RowSearch {
  private readonly filter: Filter;
  /** Per row, one bit for each word found. */
  private readonly found = new Column(Uint8Array);
  private searchedEntries = 0;
  private matchedAt = -1;
  private matches: Int32Array = new Int32Array(0);

  constructor(
    readonly source: string,
    private readonly rows: RowTable,
    private readonly store: EventStore,
  ) {
    this.filter = parseFilter(source);
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.rows.entryCount === 0 ? 1 : this.searchedEntries / this.rows.entryCount;
  }

  advance(): Int32Array {
    this.searchText();
    if (this.matchedAt !== this.searchedEntries) this.matches = this.collectMatches();
    this.matchedAt = this.searchedEntries;
    return this.matches;
  }

  private searchText(): void {
    const { rows, filter } = this;
    if (filter.words.length === 0) this.searchedEntries = rows.entryCount;
    const deadline = performance.now() + SLICE_MS;
    while (this.searchedEntries < rows.entryCount && performance.now() < deadline) {
      const entry = ++this.searchedEntries;
      const event = this.store.get(rows.entry(entry).seq);
      const text = event ? searchableText(event) : '';
      const row = rows.rowOfEntry(entry);
      for (const [bit, word] of filter.words.entries()) {
        if (text.includes(word.text)) this.found.set(row, this.found.get(row) | (1 << bit));
      }
    }
  }

  private collectMatches(): Int32Array {
    const { rows, filter } = this;
    const wanted = filter.words.reduce((bits, word, bit) => (word.negated ? bits : bits | (1 << bit)), 0);
    const matches = new Int32Array(rows.count);
    let count = 0;
    for (let row = 1; row <= rows.count && rows.first(row).seq <= rows.entry(this.searchedEntries).seq; row++) {
      if (this.found.get(row) === wanted && filter.tests.every((test) => test(rows, row))) matches[count++] = row;
    }
    return matches.subarray(0, count);
  }
}
