import { readSync } from 'node:fs';
import { Column } from '../column.ts';
import type { TraceEvent } from '../events.ts';
import { parseEvent } from '../format.ts';
import type { LineSieve } from './line-sieve.ts';

/** Neighbouring events are mostly read together, so one read fetches this much. */
const BLOCK_BYTES = 256 * 1024;
/** Of the binary search for the last line that the sieve has ruled out. It rules out no more than a block at a time. */
const LONGEST_STEP = 512;

/** The offset of each event in a trace file, to read it back. */
export class LineIndex {
  private readonly offsets = new Column(Float64Array);
  private readonly lengths = new Column(Int32Array);
  private readonly buffer = Buffer.allocUnsafe(BLOCK_BYTES);
  private block = { offset: 0, length: 0 };
  private end = 0;

  constructor(private readonly descriptor: number) {}

  set(seq: number, offset: number, length: number): void {
    this.offsets.set(seq, offset);
    this.lengths.set(seq, length);
    this.end = offset + length;
  }

  /** As `EventStore.sift` describes. An event that is not in the file yet is always a candidate. */
  nextCandidate(seq: number, sieve: LineSieve): number {
    const length = this.lengths.get(seq);
    const clearUntil = length && sieve.skip(this.offsets.get(seq), length, this.fill);
    if (!this.endsBy(seq, clearUntil)) return seq;
    let last = seq;
    for (let step = LONGEST_STEP; step >= 1; step /= 2) if (this.endsBy(last + step, clearUntil)) last += step;
    return last + 1;
  }

  private endsBy(seq: number, offset: number): boolean {
    const length = this.lengths.get(seq);
    return length > 0 && this.offsets.get(seq) + length <= offset;
  }

  /** Stops after the last event, since the rest may be part of a failed write. */
  private readonly fill = (buffer: Buffer, offset: number): number =>
    readSync(this.descriptor, buffer, 0, Math.min(buffer.length, this.end - offset), offset);

  read(seq: number): TraceEvent | undefined {
    const line = this.line(seq);
    return line === undefined ? undefined : parseEvent(line);
  }

  line(seq: number): string | undefined {
    const [offset, length] = [this.offsets.get(seq), this.lengths.get(seq)];
    if (length === 0) return undefined;
    if (length > BLOCK_BYTES) {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.toString('utf8', 0, readSync(this.descriptor, bytes, 0, length, offset));
    }
    if (offset < this.block.offset || offset + length > this.block.offset + this.block.length) {
      this.block = { offset, length: readSync(this.descriptor, this.buffer, 0, BLOCK_BYTES, offset) };
    }
    const start = offset - this.block.offset;
    return this.buffer.toString('utf8', start, Math.min(start + length, this.block.length));
  }

  /** Clears the cache, which may hold part of a failed write. */
  dropBlock(): void {
    this.block = { offset: 0, length: 0 };
  }
}
