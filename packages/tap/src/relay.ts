import type { Readable, Writable } from 'node:stream';
import { MAX_FRAME_BYTES } from '@mcp-inspect/client/transport';
import type { FindEnds } from './boundaries.ts';

export interface RelayRules {
  findEnds: FindEnds;
  /** Whether units must be seen whole before they pass. */
  inspects(): boolean;
  /** Offers one whole unit. With a promise in return, it does not pass, and the relay ends only after that. */
  take(unit: Buffer): Promise<unknown> | undefined;
  /** Told of bytes after they have passed. */
  passed(bytes: Buffer): void;
}

/** Copies one stream to another, with back-pressure. A unit is a line or an event: what a breakpoint can hold. */
export class Relay {
  /** Resolves when the source is over and all of it has been handed on. */
  readonly finished: Promise<void>;
  private gathered: Buffer[] = [];
  private gatheredBytes = 0;
  /** Part of a unit has passed, so its rest must follow before anything else. */
  private isInsideUnit = false;
  private inserted: Buffer[] = [];
  private readonly taken = new Set<Promise<unknown>>();

  constructor(
    private readonly source: Readable,
    private readonly sink: Writable,
    private readonly rules: RelayRules,
  ) {
    sink.on('drain', () => source.resume());
    // The writer should meet the closed pipe that it would have met without us.
    sink.on('error', () => source.destroy());
    source.on('data', (chunk) => this.push(chunk));
    this.finished = new Promise((over) => source.on('end', over).on('close', over).on('error', over)).then(async () => {
      await Promise.all(this.taken);
      this.passGathered();
    });
  }

  /** Sends a whole unit of our own, between two of the source's. */
  insert(unit: Buffer): void {
    if (this.isInsideUnit) this.inserted.push(unit);
    else this.write(unit);
  }

  private push(chunk: Buffer): void {
    if (this.gatheredBytes === 0 && this.inserted.length === 0 && !this.rules.inspects()) {
      this.pass(chunk);
      this.isInsideUnit = this.rules.findEnds(chunk).at(-1) !== chunk.length;
      return;
    }
    let start = 0;
    for (const end of this.rules.findEnds(chunk)) {
      this.gather(chunk.subarray(start, end));
      this.endUnit();
      start = end;
    }
    if (start < chunk.length) this.gather(chunk.subarray(start));
  }

  private gather(piece: Buffer): void {
    this.gathered.push(piece);
    this.gatheredBytes += piece.length;
    this.isInsideUnit ||= this.gatheredBytes > MAX_FRAME_BYTES || !this.rules.inspects();
    if (this.isInsideUnit) this.passGathered();
  }

  private endUnit(): void {
    if (this.isInsideUnit) {
      this.isInsideUnit = false;
      for (const unit of this.inserted.splice(0)) this.write(unit);
      return;
    }
    const unit = this.takeGathered();
    const taken = this.rules.take(unit);
    if (taken) this.taken.add(taken);
    else this.pass(unit);
    void taken?.then(() => this.taken.delete(taken));
  }

  private takeGathered(): Buffer {
    this.gatheredBytes = 0;
    return Buffer.concat(this.gathered.splice(0));
  }

  private passGathered(): void {
    if (this.gatheredBytes > 0) this.pass(this.takeGathered());
  }

  private pass(bytes: Buffer): void {
    this.write(bytes);
    this.rules.passed(bytes);
  }

  private write(bytes: Buffer): void {
    if (this.sink.writable && !this.sink.write(bytes)) this.source.pause();
  }
}
