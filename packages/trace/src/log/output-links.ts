import { Column } from '../column.ts';
import type { RowTable } from './row-table.ts';

/** stderr and stdout are separate pipes, so what was printed before a reply may be read after it. */
export const OUTPUT_GRACE_MS = 100;
const MAX_OPEN_CALLS = 100;
const NO_CALLS: readonly number[] = [];

/** Links the server's output to the calls that were running when it came. Nothing but time connects them. */
export class OutputLinks {
  /** The rows that may hold a stack trace, in order. */
  readonly stackRows: number[] = [];
  private readonly stacks = new Column(Uint8Array);
  private open: readonly number[] = NO_CALLS;
  /** For a row of output: its call's row or, if it has several, minus their position in `overlaps`. */
  private readonly owners = new Column(Int32Array);
  private readonly overlaps: (readonly number[])[] = [];
  private readonly lastRows = new Column(Int32Array);
  private readonly counts = new Column(Int32Array);
  private readonly shared = new Column(Uint8Array);

  constructor(private readonly rows: RowTable) {}

  /** From now on, output no longer belongs to calls that have ended. */
  addCall(row: number): void {
    const running = this.open.filter((call) => call !== row && this.rows.status(call) === 'pending');
    this.open = [...running.slice(1 - MAX_OPEN_CALLS), row];
  }

  /** What a new process prints has nothing to do with earlier calls. */
  endCalls(): void {
    this.open = NO_CALLS;
  }

  addOutput(row: number): void {
    if (this.open.length === 0) return;
    if (this.open.some(this.hasEnded)) this.dropEndedCalls(this.rows.start(row));
    const { open, overlaps } = this;
    if (open.length > 1 && overlaps.at(-1) !== open) overlaps.push(open);
    this.owners.set(row, open.length > 1 ? -overlaps.length : (open[0] ?? 0));
    for (const call of open) {
      this.lastRows.set(call, row);
      this.counts.set(call, this.counts.get(call) + 1);
      if (open.length > 1) this.shared.set(call, 1);
    }
  }

  /** Whether output at the time `t` belongs to the same calls as this row. */
  hasSameCalls(row: number, t: number): boolean {
    if (this.open.some(this.hasEnded)) this.dropEndedCalls(t);
    const calls = this.callsOf(row);
    return calls.length === this.open.length && calls.every((call, index) => call === this.open[index]);
  }

  private readonly hasEnded = (call: number) => this.rows.durationMs(call) !== undefined;

  private dropEndedCalls(now: number): void {
    const { rows } = this;
    const endOf = (call: number) => rows.start(call) + (rows.durationMs(call) ?? Number.POSITIVE_INFINITY);
    const open = this.open.filter((call) => now <= endOf(call) + OUTPUT_GRACE_MS);
    if (open.length < this.open.length) this.open = open;
  }

  markStack(row: number): void {
    if (this.mayBeStack(row)) return;
    this.stacks.set(row, 1);
    this.stackRows.push(row);
  }

  mayBeStack = (row: number): boolean => this.stacks.get(row) === 1;

  callsOf = (row: number): readonly number[] => {
    const owner = this.owners.get(row);
    return owner > 0 ? [owner] : owner < 0 ? (this.overlaps[-owner - 1] ?? NO_CALLS) : NO_CALLS;
  };

  /** A call's output is in `count` rows, up to `lastRow`. `isShared` means that another call ran at the same time. */
  outputOf(call: number): { lastRow: number; count: number; isShared: boolean } {
    return { lastRow: this.lastRows.get(call), count: this.counts.get(call), isShared: this.shared.get(call) === 1 };
  }
}
