/// <reference lib="es2024.arraybuffer" />
import { isUtf8 } from 'node:buffer';
import type { Content } from '@mcp-inspect/trace';
import { MAX_FRAME_BYTES, OVERSIZE_PREVIEW_BYTES, toContent } from '../transport.ts';

const NEWLINE = 0x0a;
const CARRIAGE_RETURN = 0x0d;

export function withoutEol(line: Buffer): [Buffer, Content['eol']] {
  return line[line.length - 1] === CARRIAGE_RETURN ? [line.subarray(0, -1), '\r\n'] : [line, undefined];
}

/** Decodes the lines of a stream that carries frames. */
export class StdioLines {
  /**
   * The bytes since the last newline. It grows without a copy, and gives its memory back without waiting for the garbage
   * collector, so a large frame's bytes are gone before its text is parsed.
   */
  private readonly unfinished = new ArrayBuffer(0, { maxByteLength: MAX_FRAME_BYTES });

  /** At a line past the frame limit, `onTooLong` gets its start. What follows the limit is read as a new line. */
  constructor(
    private readonly onLine: (content: Content, eol: Content['eol']) => void,
    private readonly onTooLong: (start: Content) => void,
  ) {}

  get unfinishedBytes(): number {
    return this.unfinished.byteLength;
  }

  push(chunk: Buffer): void {
    const afterLines = chunk.lastIndexOf(NEWLINE) + 1;
    let start = 0;
    if (afterLines > 0 && this.unfinishedBytes > 0) {
      start = chunk.indexOf(NEWLINE) + 1;
      this.keep(chunk.subarray(0, start - 1));
      const [bytes, eol] = withoutEol(this.peek());
      this.onLine(this.take(bytes), eol);
    }
    this.readWholeLines(chunk.subarray(start, afterLines));
    if (afterLines < chunk.length) this.keep(chunk.subarray(afterLines));
  }

  /** The unfinished line. The bytes are valid until the next call. */
  peek(): Buffer {
    return Buffer.from(this.unfinished, 0, this.unfinishedBytes);
  }

  /** Ends the unfinished line, if there is one. */
  flush(): void {
    if (this.unfinishedBytes > 0) this.onLine(this.take(this.peek()), '');
  }

  /** Decoding all lines at once is faster. A line that is kept then holds its chunk, at most 64 kB, in memory. */
  private readWholeLines(bytes: Buffer): void {
    const isText = isUtf8(bytes);
    // In latin1 a character is a byte, so the offsets also hold for bytes that are not UTF-8.
    const lines = bytes.toString(isText ? 'utf8' : 'latin1');
    for (let start = 0, next = 0; start < lines.length; start = next) {
      next = lines.indexOf('\n', start) + 1;
      const eol = next > 1 && lines.charCodeAt(next - 2) === CARRIAGE_RETURN ? '\r\n' : undefined;
      const end = next - (eol ? 2 : 1);
      this.onLine(isText ? { text: lines.slice(start, end) } : toContent(bytes.subarray(start, end)), eol);
    }
  }

  private keep(piece: Buffer): void {
    const { unfinishedBytes: at } = this;
    const fitting = piece.subarray(0, MAX_FRAME_BYTES - at);
    this.unfinished.resize(at + fitting.length);
    this.peek().set(fitting, at);
    if (fitting.length === piece.length) return;
    this.onTooLong(this.take(this.peek().subarray(0, OVERSIZE_PREVIEW_BYTES)));
    this.keep(piece.subarray(fitting.length));
  }

  /** Decodes a part of the unfinished line, and drops all of it. */
  private take(bytes: Buffer): Content {
    const content = toContent(bytes);
    this.unfinished.resize(0);
    return content;
  }
}
