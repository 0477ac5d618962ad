import { type FileHandle, open } from 'node:fs/promises';
import { msg } from '@mcp-inspect/i18n/translatable';
import type { TraceEvent } from '../events.ts';
import { parseEvent, parseHeader, TraceFormatError, type TraceHeader } from '../format.ts';
import type { EventStore } from '../store.ts';
import { LineIndex } from './line-index.ts';
import { LineSplitter, LineTooLongError } from './line-splitter.ts';
import { MAX_LINE_BYTES, MAX_TRACE_EVENTS } from './trace-limits.ts';

const EMPTY_FILE = msg('trace.empty-file', 'The file is empty.');

const SLICE_BYTES = 256 * 1024;
const MAX_HEADER_BYTES = 1024 * 1024;
/** Leaves room for the events that end a full trace. */
const MAX_SEQ = 2 * MAX_TRACE_EVENTS;

/** Reads a trace file once through, keeping only where each event stands. It can follow a file that still grows. */
export class TraceReader implements EventStore {
  header?: TraceHeader;
  bytesRead = 0;
  private readonly index: LineIndex;
  private readonly lines = new LineSplitter((line) => this.takeLine(line), MAX_LINE_BYTES);
  private readonly damagedLines: number[] = [];
  private lineOffset = 0;
  private lineNumber = 0;
  private lastSeq = 0;
  private torn = false;

  constructor(
    private readonly file: FileHandle,
    private readonly onEvent: (event: TraceEvent) => void,
  ) {
    this.index = new LineIndex(file.fd);
  }

  /** Opens the file; `readMore` or `readToEnd` then delivers its events. */
  static async open(path: string, onEvent: (event: TraceEvent) => void): Promise<TraceReader> {
    return new TraceReader(await open(path, 'r'), onEvent);
  }

  /** What could not be read. */
  get problem(): string | undefined {
    const damaged = this.damagedLines.slice(0, this.torn ? -1 : undefined);
    const problems = [];
    if (damaged.length > 0) {
      const more = damaged.length > 5 ? ` and ${damaged.length - 5} more` : '';
      problems.push(`Skipped what is not an event, at line ${damaged.slice(0, 5).join(', ')}${more}.`);
    }
    if (this.torn) problems.push('The last line is cut short, as happens when recording is killed. The rest is whole.');
    return problems.join(' ') || undefined;
  }

  async size(): Promise<number> {
    return (await this.file.stat()).size;
  }

  /** Reads the first line alone, so a file that is no trace is refused at once and no event is delivered yet. */
  async readHeader(): Promise<TraceHeader> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(MAX_HEADER_BYTES), 0, MAX_HEADER_BYTES, 0);
    const start = buffer.subarray(0, bytesRead).toString().trimStart();
    if (!start) throw new TraceFormatError(EMPTY_FILE);
    return parseHeader(start.split('\n', 1)[0] as string);
  }

  /** Delivers the whole lines of the next slice of the file. False at its end. */
  async readSlice(): Promise<boolean> {
    const chunk = Buffer.allocUnsafe(SLICE_BYTES);
    const { bytesRead } = await this.file.read(chunk, 0, SLICE_BYTES, this.bytesRead);
    this.bytesRead += bytesRead;
    try {
      this.lines.push(chunk.subarray(0, bytesRead));
    } catch (error) {
      if (!(error instanceof LineTooLongError)) throw error;
      throw new TraceFormatError(
        msg('trace.line-too-long', 'Line {line} is longer than the limit of 500 MB.', { line: this.lineNumber + 1 }),
      );
    }
    return bytesRead > 0;
  }

  /** Delivers the whole lines added since the last call. */
  async readMore(): Promise<void> {
    while (await this.readSlice());
  }

  /** For a file that grows no more: a last line with no newline is read too, or reported as torn. */
  async readToEnd(): Promise<void> {
    await this.readMore();
    const damagedBefore = this.damagedLines.length;
    this.takeLine(this.lines.takeRest());
    this.torn = this.damagedLines.length > damagedBefore;
    if (!this.header) throw new TraceFormatError(EMPTY_FILE);
  }

  get(seq: number): TraceEvent | undefined {
    return this.index.read(seq);
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private takeLine(line: Buffer): void {
    const offset = this.lineOffset;
    this.lineOffset += line.length + 1;
    this.lineNumber++;
    const text = line.toString();
    if (!text.trim()) return;
    if (!this.header) {
      this.header = parseHeader(text);
      return;
    }
    const event = parseEvent(text);
    if (!event || event.seq <= this.lastSeq || event.seq > MAX_SEQ) {
      this.damagedLines.push(this.lineNumber);
      return;
    }
    this.lastSeq = event.seq;
    this.index.set(event.seq, offset, line.length);
    this.onEvent(event);
  }
}
