import type { Readable, Writable } from 'node:stream';
import { MAX_FRAME_BYTES } from '@mcp-inspect/client';
import type { FindEnds } from './boundaries.ts';

export interface RelayRules {
  findEnds: FindEnds;
  /** Whether to wait for a whole unit (a line or an event) before forwarding it. */
  shouldBuffer(): boolean;
  /** Called with each whole unit. Return a promise to stop the unit being forwarded. `finished` awaits the promise. */
  take(unit: Buffer): Promise<unknown> | undefined;
  /** Called with bytes after they were forwarded. */
  passed(bytes: Buffer): void;
}

/** Copies one stream to another, with back-pressure. A unit is a line or an event: what a breakpoint can hold. */
export class Relay {
  /** Resolves when the source has ended and all of it was forwarded. */
  readonly finished: Promise<void>;
  private buffered: Buffer[] = [];
  private bufferedBytes = 0;
  /** Part of a unit was forwarded. Nothing else may be written until the rest of that unit is forwarded. */
  private isInsideUnit = false;
  private inserted: Buffer[] = [];
  private readonly taken = new Set<Promise<unknown>>();

  constructor(
    private readonly source: Readable,
    private readonly sink: Writable,
    private readonly rules: RelayRules,
  ) {
    sink.on('drain', () => source.resume());
    // Close the source too, so that its writer gets the same broken pipe as without the tap.
    sink.on('error', () => source.destroy());
    source.on('data', (chunk) => this.push(chunk));
    this.finished = new Promise((resolve) => source.on('end', resolve).on('close', resolve).on('error', resolve)).then(
      async () => {
        await Promise.all(this.taken);
        this.passBuffered();
      },
    );
  }

  /** Writes an extra unit, but never in the middle of a unit from the source. */
  insert(unit: Buffer): void {
    if (this.isInsideUnit) this.inserted.push(unit);
    else this.write(unit);
  }

  private push(chunk: Buffer): void {
    if (this.bufferedBytes === 0 && this.inserted.length === 0 && !this.rules.shouldBuffer()) {
      this.pass(chunk);
      this.isInsideUnit = this.rules.findEnds(chunk).at(-1) !== chunk.length;
      return;
    }
    let start = 0;
    for (const end of this.rules.findEnds(chunk)) {
      this.buffer(chunk.subarray(start, end));
      this.endUnit();
      start = end;
    }
    if (start < chunk.length) this.buffer(chunk.subarray(start));
  }

  private buffer(piece: Buffer): void {
    this.buffered.push(piece);
    this.bufferedBytes += piece.length;
    this.isInsideUnit ||= this.bufferedBytes > MAX_FRAME_BYTES || !this.rules.shouldBuffer();
    if (this.isInsideUnit) this.passBuffered();
  }

  private endUnit(): void {
    if (this.isInsideUnit) {
      this.isInsideUnit = false;
      for (const unit of this.inserted.splice(0)) this.write(unit);
      return;
    }
    const unit = this.takeBuffered();
    const taken = this.rules.take(unit);
    if (taken) this.taken.add(taken);
    else this.pass(unit);
    void taken?.then(() => this.taken.delete(taken));
  }

  private takeBuffered(): Buffer {
    this.bufferedBytes = 0;
    return Buffer.concat(this.buffered.splice(0));
  }

  private passBuffered(): void {
    if (this.bufferedBytes > 0) this.pass(this.takeBuffered());
  }

  private pass(bytes: Buffer): void {
    this.write(bytes);
    this.rules.passed(bytes);
  }

  private write(bytes: Buffer): void {
    if (this.sink.writable && !this.sink.write(bytes)) this.source.pause();
  }
}
