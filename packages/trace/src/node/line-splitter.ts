const NEWLINE = 0x0a;

export class LineTooLongError extends Error {}

/** Cuts a byte stream at newlines. It works on bytes, so a character split over two chunks comes out whole. */
export class LineSplitter {
  private chunks: Buffer[] = [];
  bufferedBytes = 0;

  /** `onLine` gets each line without its newline. */
  constructor(
    private readonly onLine: (line: Buffer) => void,
    private readonly maxBytes: number,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const piece = chunk.subarray(start, end);
      start = end + 1;
      if (this.bufferedBytes > 0) this.buffer(piece);
      this.onLine(this.bufferedBytes > 0 ? this.takeRest() : piece);
    }
    if (start < chunk.length) this.buffer(chunk.subarray(start));
  }

  /** The bytes since the last newline, or at most `limit` of them. */
  takeRest(limit = this.bufferedBytes): Buffer {
    const rest = Buffer.concat(this.chunks, Math.min(limit, this.bufferedBytes));
    this.chunks = [];
    this.bufferedBytes = 0;
    return rest;
  }

  private buffer(piece: Buffer): void {
    this.chunks.push(piece);
    this.bufferedBytes += piece.length;
    if (this.bufferedBytes > this.maxBytes) throw new LineTooLongError();
  }
}
