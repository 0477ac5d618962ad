import { startOf } from '@mcp-inspect/json';
import type { Side } from '@mcp-inspect/protocol';
import { STATUSES, type Status } from '@mcp-inspect/protocol';
import { Column } from '../column.ts';
import type { TraceEvent } from '../events.ts';
import { FOLDS, type Fold } from './folds.ts';
import type { Intervention } from './holds.ts';
import { OutputLinks } from './output-links.ts';

export const ROW_KINDS = [
  'request',
  'notification',
  'frame',
  'stderr',
  'stdout',
  'http',
  'process',
  'session',
  'app',
  'model',
  'webhook',
] as const;
export type RowKind = (typeof ROW_KINDS)[number];

/** One event, or one member of a batch frame. */
export interface EntryRef {
  seq: number;
  member?: number;
}

export interface RowLabels {
  kind: RowKind;
  from?: Side;
  method?: string;
  name?: string;
  template?: string;
  /** The `app-open` of the view that the row belongs to. */
  view?: number;
}

const SIDES = [undefined, 'client', 'server'] as const;
const MAX_LABEL = 1000;
export const clipLabel = (label: string): string => startOf(label, MAX_LABEL);

const PLAIN_TYPES: TraceEvent['type'][] = ['frame', 'stderr', 'stdout', 'http-body', 'model-body'];
const isPlainText = (event: TraceEvent) => PLAIN_TYPES.includes(event.type) && !('headers' in event);

/** The log's index: rows, and the entries that each holds. Both count from 1, so that 0 means none. */
export class RowTable {
  count = 0;
  entryCount = 0;
  readonly output: OutputLinks = new OutputLinks(this);
  readonly interventions = new Map<number, Intervention>();
  /** For each row whose first message was edited at a breakpoint: the `seq` of the `release` that holds the edit. */
  readonly edits = new Map<number, number>();

  private readonly labelIds = new Map<string, number>();
  private readonly labels: (string | undefined)[] = [undefined];

  private readonly kinds = new Column(Uint8Array);
  private readonly sides = new Column(Uint8Array);
  private readonly statuses = new Column(Uint8Array);
  private readonly folds = new Column(Uint8Array);
  private readonly methods = new Column(Int32Array);
  private readonly names = new Column(Int32Array);
  private readonly templates = new Column(Int32Array);
  private readonly views = new Map<number, number>();
  private readonly starts = new Column(Float64Array);
  private readonly ends = new Column(Float64Array);
  private readonly firstEntries = new Column(Int32Array);
  /** These two are unset for a row of one entry, so that they take no memory in a flood. */
  private readonly lengths = new Column(Int32Array);
  private readonly lastEntries = new Column(Int32Array);
  private readonly endingEntries = new Column(Int32Array);

  private readonly entrySeqs = new Column(Int32Array);
  private readonly entryMembers = new Column(Int32Array);
  private readonly entryRows = new Column(Int32Array);
  private readonly describedEntries = new Column(Uint8Array);
  private readonly nextEntries = new Column(Int32Array);
  private readonly rowsBySeq = new Column(Int32Array);

  addRow(labels: RowLabels, event: TraceEvent, member?: number): number {
    const row = ++this.count;
    this.kinds.set(row, ROW_KINDS.indexOf(labels.kind));
    this.sides.set(row, SIDES.indexOf(labels.from));
    if (labels.method) this.methods.set(row, this.labelId(labels.method));
    if (labels.name) this.names.set(row, this.labelId(labels.name));
    if (labels.template) this.templates.set(row, this.labelId(labels.template));
    if (labels.view) this.views.set(row, labels.view);
    this.starts.set(row, event.t);
    this.firstEntries.set(row, this.entryCount + 1);
    this.addEntry(row, event, member);
    return row;
  }

  addEntry(row: number, event: TraceEvent, member?: number): void {
    const entry = ++this.entryCount;
    this.entrySeqs.set(entry, event.seq);
    this.entryRows.set(entry, row);
    if (member !== undefined) this.entryMembers.set(entry, member + 1);
    if (!isPlainText(event)) this.describedEntries.set(entry, 1);
    if (entry !== this.firstEntries.get(row)) {
      this.nextEntries.set(this.lastEntry(row), entry);
      this.lastEntries.set(row, entry);
      this.lengths.set(row, this.length(row) + 1);
    }
    if (!this.rowOf(event.seq)) this.rowsBySeq.set(event.seq, row);
  }

  /** Gives a row the labels of the edit that was delivered in place of its first message. */
  relabel(row: number, { method, name }: Pick<RowLabels, 'method' | 'name'>, release: number): void {
    this.methods.set(row, method ? this.labelId(method) : 0);
    this.names.set(row, name ? this.labelId(name) : 0);
    this.edits.set(row, release);
  }

  setStatus(row: number, status: Status): void {
    this.statuses.set(row, STATUSES.indexOf(status) + 1);
  }

  /** Adds a line to a row of output. */
  addFolded(row: number, event: TraceEvent, fold: Fold): void {
    this.addEntry(row, event);
    this.folds.set(row, FOLDS.indexOf(fold) + 1);
  }

  /** Ends a row with its newest entry. */
  end(row: number, status: Status, t: number): void {
    this.setStatus(row, status);
    this.ends.set(row, t);
    this.endingEntries.set(row, this.lastEntry(row));
  }

  kind = (row: number): RowKind => ROW_KINDS[this.kinds.get(row)] ?? 'session';
  from = (row: number): Side | undefined => SIDES[this.sides.get(row)];
  status = (row: number): Status | undefined =>
    this.statuses.get(row) ? STATUSES[this.statuses.get(row) - 1] : undefined;
  fold = (row: number): Fold | undefined => (this.folds.get(row) ? FOLDS[this.folds.get(row) - 1] : undefined);
  method = (row: number): string | undefined => this.labels[this.methods.get(row)];
  name = (row: number): string | undefined => this.labels[this.names.get(row)];
  template = (row: number): string | undefined => this.labels[this.templates.get(row)];
  view = (row: number): number | undefined => this.views.get(row);
  start = (row: number): number => this.starts.get(row);
  length = (row: number): number => this.lengths.get(row) || (this.firstEntries.get(row) ? 1 : 0);
  rowOf = (seq: number): number => this.rowsBySeq.get(seq);
  rowOfEntry = (entry: number): number => this.entryRows.get(entry);
  seqOfEntry = (entry: number): number => this.entrySeqs.get(entry);
  /** Whether the log may show words for this entry that are not in its event's `text`. */
  isDescribed = (entry: number): boolean => this.describedEntries.get(entry) === 1;
  first = (row: number): EntryRef => this.entry(this.firstEntries.get(row));
  /** The first entry as the other side received it. */
  delivered = (row: number): EntryRef => {
    const seq = this.edits.get(row);
    return seq ? { seq } : this.first(row);
  };
  last = (row: number): EntryRef => this.entry(this.lastEntry(row));

  durationMs = (row: number): number | undefined => {
    return this.endingEntries.get(row) ? Math.round((this.ends.get(row) - this.start(row)) * 100) / 100 : undefined;
  };

  /** The reply, or the event that ended the row without one. */
  ending(row: number): EntryRef | undefined {
    const entry = this.endingEntries.get(row);
    return entry ? this.entry(entry) : undefined;
  }

  entry(entry: number): EntryRef {
    const member = this.entryMembers.get(entry);
    return { seq: this.entrySeqs.get(entry), member: member ? member - 1 : undefined };
  }

  *entries(row: number): Generator<EntryRef> {
    for (let entry = this.firstEntries.get(row); entry; entry = this.nextEntries.get(entry)) yield this.entry(entry);
  }

  /** The numbers of a row's entries after `previous`, which is 0 or one of them. */
  *entriesAfter(row: number, previous: number): Generator<number> {
    const first = previous ? this.nextEntries.get(previous) : this.firstEntries.get(row);
    for (let entry = first; entry; entry = this.nextEntries.get(entry)) yield entry;
  }

  private lastEntry(row: number): number {
    return this.lastEntries.get(row) || this.firstEntries.get(row);
  }

  private labelId(whole: string): number {
    const label = clipLabel(whole);
    let id = this.labelIds.get(label);
    if (id === undefined) {
      id = this.labels.push(label) - 1;
      this.labelIds.set(label, id);
    }
    return id;
  }
}
