import { mayHaveNumberOf, wordPatterns } from './word-patterns.ts';

/** A larger string would be slower to allocate. */
const BLOCK_BYTES = 64 * 1024;

/** Reads the file from `offset`, and returns how many bytes it got. */
type Fill = (buffer: Buffer, offset: number) => number;

/** A pattern, and the offset in the file before which it has no further match. */
interface Cursor {
  pattern: RegExp;
  next: number;
}

/** Rules out the lines of a trace file that have none of some words. It searches a block of lines at a time. */
export class LineSieve {
  private readonly words: Cursor[][];
  private readonly numberTests: ((bytes: Buffer) => boolean)[];
  private readonly buffer = Buffer.allocUnsafe(BLOCK_BYTES);
  /** Empty if its bytes have ruled out every word. */
  private block = '';
  private blockOffset = 0;
  private blockEnd = 0;
  private lastOffset = 0;
  /** No line that ends before this offset has a word. */
  private clearUntil = 0;

  constructor(words: string[]) {
    this.words = words.map((word) => wordPatterns(word).map((pattern) => ({ pattern, next: 0 })));
    this.numberTests = words.map(mayHaveNumberOf);
  }

  /** An offset such that no line from this one on that ends by it has a word. */
  skip(offset: number, length: number, fill: Fill): number {
    if (offset < this.lastOffset || length > BLOCK_BYTES) return offset;
    this.lastOffset = offset;
    const end = offset + length;
    if (end <= this.clearUntil) return this.clearUntil;
    if (end > this.blockEnd) this.readBlock(offset, fill);
    this.clearUntil = this.blockEnd;
    for (const word of this.words) this.clearUntil = Math.min(this.clearUntil, this.nextOf(word, offset, end));
    return this.clearUntil;
  }

  private readBlock(offset: number, fill: Fill): void {
    const bytes = this.buffer.subarray(0, fill(this.buffer, offset));
    this.block = this.numberTests.some((test) => test(bytes)) ? bytes.toString('latin1') : '';
    this.blockOffset = offset;
    this.blockEnd = offset + bytes.length;
    for (const word of this.words) for (const cursor of word) cursor.next = 0;
  }

  /** A line needs every pattern of a word, so the first one that it lacks tells how far to skip. */
  private nextOf(word: Cursor[], offset: number, end: number): number {
    for (const cursor of word) {
      if (cursor.next <= offset) {
        cursor.pattern.lastIndex = offset - this.blockOffset;
        const match = cursor.pattern.exec(this.block);
        cursor.next = match ? this.blockOffset + match.index : this.blockEnd;
      }
      if (cursor.next >= end) return cursor.next;
    }
    return offset;
  }
}
