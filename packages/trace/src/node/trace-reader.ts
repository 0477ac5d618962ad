import { type FileHandle, open } from 'node:fs/promises';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { findUtf16Problem } from '@mcp-inspect/json/node';
import type { TraceEvent } from '../events.ts';
import { parseEvent, parseHeader, TraceFormatError, type TraceHeader } from '../format.ts';
import type { EventStore } from '../store.ts';
import { LineIndex } from './line-index.ts';
import { LineSieve } from './line-sieve.ts';
import { LineSplitter, LineTooLongError } from './line-splitter.ts';
import { MAX_LINE_BYTES, MAX_TRACE_EVENTS } from './trace-limits.ts';

const EMPTY_FILE = msg('trace.empty-file', 'The file is empty.');

const SLICE_BYTES = 256 * 1024;
const MAX_HEADER_BYTES = 1024 * 1024;
const MAX_LISTED_LINES = 5;
const TRUNCATED = msg(
  'trace.truncated',
  'The last line is incomplete, probably because the recording was killed. All other lines were read.',
);
/** Leaves room for the events that end a full trace. */
const MAX_SEQ = 2 * MAX_TRACE_EVENTS;

function refuseUtf16(start: Buffer): void {
  const problem = findUtf16Problem(start);
  if (problem) throw new TraceFormatError(problem);
}

/** Reads a trace file once, and keeps only the offset of each event. It can follow a file that still grows. */
export class TraceReader implements EventStore {
  header?: TraceHeader;
  bytesRead = 0;
  private readonly index: LineIndex;
  private readonly lines = new LineSplitter((line) => this.readLine(line), MAX_LINE_BYTES);
  private readonly damagedLines: number[] = [];
  private lineOffset = 0;
  private lineNumber = 0;
  private lastSeq = 0;
  private isTruncated = false;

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
  get problem(): Translatable | undefined {
    const damaged = this.damagedLines.slice(0, this.isTruncated ? -1 : undefined);
    if (damaged.length === 0 && !this.isTruncated) return undefined;
    const skipped = msg(
      'trace.skipped-lines',
      'Skipped {count, plural, one {a line that is not an event: line} other {# lines that are not events: lines}} {lines}{more, plural, =0 {} other { and # more}}.',
      {
        count: damaged.length,
        lines: damaged.slice(0, MAX_LISTED_LINES).join(', '),
        more: Math.max(0, damaged.length - MAX_LISTED_LINES),
      },
    );
    return sentences(damaged.length > 0 && skipped, this.isTruncated && TRUNCATED);
  }

  async size(): Promise<number> {
    return (await this.file.stat()).size;
  }

  /** Reads the first line alone, so a file that is not a trace is refused before any event is delivered. */
  async readHeader(): Promise<TraceHeader> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(MAX_HEADER_BYTES), 0, MAX_HEADER_BYTES, 0);
    const start = buffer.subarray(0, bytesRead);
    const text = start.toString().trimStart();
    if (!text) throw new TraceFormatError(EMPTY_FILE);
    refuseUtf16(start);
    return parseHeader(text.split('\n', 1)[0] as string);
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

  /** For a finished file: also reads a last line with no newline, or reports it as incomplete. */
  async readToEnd(): Promise<void> {
    await this.readMore();
    const damagedBefore = this.damagedLines.length;
    this.readLine(this.lines.takeRest());
    this.isTruncated = this.damagedLines.length > damagedBefore;
    if (!this.header) throw new TraceFormatError(EMPTY_FILE);
  }

  get(seq: number): TraceEvent | undefined {
    return this.index.read(seq);
  }

  line(seq: number): string | undefined {
    return this.index.line(seq);
  }

  sift(words: string[]): (seq: number) => number {
    const sieve = new LineSieve(words);
    return (seq) => this.index.nextCandidate(seq, sieve);
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private readLine(line: Buffer): void {
    const offset = this.lineOffset;
    this.lineOffset += line.length + 1;
    this.lineNumber++;
    const text = line.toString();
    if (!text.trim()) return;
    if (!this.header) {
      refuseUtf16(line);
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
