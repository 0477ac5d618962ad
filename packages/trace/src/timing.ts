import type { RowTable } from './log/row-table.ts';

export interface Timing {
  /** Calls that have ended. Cancelled calls do not count. */
  calls: number;
  errors: number;
  p50: number;
  p95: number;
  max: number;
}

/** Collects the durations of calls. */
export class Timings {
  private readonly durations: number[] = [];
  private errors = 0;
  private summary?: Timing;

  /** False if the row is still pending. */
  add(rows: RowTable, row: number): boolean {
    const status = rows.status(row);
    if (status === 'pending') return false;
    if (status === 'cancelled') return true;
    this.durations.push(rows.durationMs(row) ?? 0);
    if (status !== 'ok') this.errors++;
    this.summary = undefined;
    return true;
  }

  /** Percentiles are by nearest rank, so each is the time of a real call. */
  summarize(): Timing {
    if (this.summary) return this.summary;
    const sorted = this.durations.sort((one, other) => one - other);
    const rank = (percent: number) => sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? 0;
    this.summary = { calls: sorted.length, errors: this.errors, p50: rank(50), p95: rank(95), max: rank(100) };
    return this.summary;
  }
}

/** The limits for running one call repeatedly. */
export const REPEAT_LIMITS = { times: 10_000, concurrency: 100 };
