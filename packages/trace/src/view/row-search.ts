import { itemsOf } from '@mcp-inspect/json';
import { Column } from '../column.ts';
import { foldForSearch, searchableText } from '../log/describe.ts';
import { type Filter, parseFilter, type RowFacts } from '../log/filter.ts';
import type { EntryRef, RowTable } from '../log/row-table.ts';
import type { EventStore } from '../store.ts';

const SLICE_MS = 40;

/** The rows that match one filter. Each call searches for a limited time, so a long trace does not block. */
export class RowSearch {
  readonly filter: Filter;
  private readonly facts: RowFacts;
  /** Per row, one bit for each word found. */
  private readonly found = new Column(Uint8Array);
  private readonly nextCandidate: (seq: number) => number;
  private searchedEntries = 0;
  /** Entries older than the search count as matched, since they change a row only by the words found in them. */
  private matchedEntries: number;
  /** The matches before this row are still valid. */
  private firstChanged = 1;
  private lastSearchedRow = 0;
  /** A typed array, because a common word may match a million rows in each cached search. */
  private matches = new Int32Array(0);
  private matchCount = 0;
  private batch?: { seq: number; members: string[] };

  constructor(
    readonly source: string,
    readonly cleared: number,
    private readonly rows: RowTable,
    private readonly store: EventStore,
    { statusAlias, level }: Pick<RowFacts, 'statusAlias' | 'level'>,
  ) {
    const { kind, from, method, name, status, durationMs, view } = rows;
    this.facts = {
      kind,
      from,
      method,
      name,
      status,
      durationMs,
      view,
      level,
      statusAlias,
      callsOf: rows.output.callsOf,
    };
    this.filter = parseFilter(source);
    this.matchedEntries = rows.entryCount;
    this.nextCandidate = store.sift?.(this.filter.words.map((word) => word.text)) ?? ((seq) => seq);
    // Clearing spares a call that still waits, and any row that has grown since.
    const isWaiting = (row: number) => status(row) === 'pending' && statusAlias?.(row) !== 'open';
    if (cleared) this.filter.tests.unshift((_, row) => rows.last(row).seq > cleared || isWaiting(row));
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.rows.entryCount === 0 ? 1 : this.searchedEntries / this.rows.entryCount;
  }

  /** The rows that match so far. The next call may overwrite them. */
  advance(): Int32Array {
    this.searchText();
    this.updateMatches();
    return this.matches.subarray(0, this.matchCount);
  }

  private searchText(): void {
    const { rows, filter } = this;
    if (filter.words.length === 0 && !filter.readsLevels) this.searchedEntries = rows.entryCount;
    const deadline = performance.now() + SLICE_MS;
    while (this.searchedEntries < rows.entryCount && performance.now() < deadline) {
      const entry = ++this.searchedEntries;
      const row = rows.rowOfEntry(entry);
      // The first reading of a level is slow, so it happens here, within the time limit.
      if (filter.readsLevels) this.facts.level?.(row);
      if (filter.words.length === 0) continue;
      const seq = rows.seqOfEntry(entry);
      const candidate = rows.isDescribed(entry) ? seq : this.nextCandidate(seq);
      if (candidate > seq) {
        if (!filter.readsLevels) this.skipEntriesBefore(candidate);
        continue;
      }
      const text = this.textOf(rows.entry(entry));
      for (const [bit, word] of filter.words.entries()) {
        if (!text.includes(word.text)) continue;
        this.found.set(row, this.found.get(row) | (1 << bit));
        this.firstChanged = Math.min(this.firstChanged, row);
      }
    }
  }

  private skipEntriesBefore(seq: number): void {
    const { rows } = this;
    let next = this.searchedEntries + 1;
    while (next <= rows.entryCount && rows.seqOfEntry(next) < seq && !rows.isDescribed(next)) next++;
    this.searchedEntries = next - 1;
  }

  private textOf({ seq, member }: EntryRef): string {
    if (member !== undefined && this.batch?.seq === seq) return foldForSearch(this.batch.members[member] ?? '');
    const event = this.store.get(seq);
    if (member === undefined || event?.type !== 'frame') return event ? searchableText(event) : '';
    this.batch = { seq, members: itemsOf(event.text) };
    return this.textOf({ seq, member });
  }

  /** A row changes only by gaining an entry or a word. */
  private updateMatches(): void {
    const { rows, filter } = this;
    let { firstChanged } = this;
    while (this.matchedEntries < this.searchedEntries)
      firstChanged = Math.min(firstChanged, rows.rowOfEntry(++this.matchedEntries));
    const reached = this.progress === 1 ? rows.count : rows.rowOfEntry(this.searchedEntries);
    this.lastSearchedRow = Math.max(this.lastSearchedRow, reached);
    this.firstChanged = this.lastSearchedRow + 1;
    this.matchCount = this.matches.subarray(0, this.matchCount).findLastIndex((row) => row < firstChanged) + 1;
    const expectedBits = filter.words.reduce((bits, word, bit) => (word.negated ? bits : bits | (1 << bit)), 0);
    for (let row = firstChanged; row <= this.lastSearchedRow; row++) {
      if (this.found.get(row) === expectedBits && this.passesTests(row)) this.addMatch(row);
    }
  }

  /** Kept out of the loop over rows, where a closure would cost an allocation for every row. */
  private passesTests(row: number): boolean {
    return this.filter.tests.every((test) => test(this.facts, row));
  }

  private addMatch(row: number): void {
    if (this.matchCount === this.matches.length) {
      const grown = new Int32Array(2 * this.matchCount + 1);
      grown.set(this.matches);
      this.matches = grown;
    }
    this.matches[this.matchCount++] = row;
  }
}
