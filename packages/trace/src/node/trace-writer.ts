import { closeSync, ftruncateSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { countOf, formatBytes } from '@mcp-inspect/i18n/units';
import type { TraceEvent } from '../events.ts';
import { parseEvent, type TraceHeader } from '../format.ts';
import type { EventStore } from '../store.ts';
import { LineIndex } from './line-index.ts';
import { MAX_LINE_BYTES, MAX_TRACE_BYTES, MAX_TRACE_EVENTS } from './trace-limits.ts';

const FLUSH_AT = 1024 * 1024;
/** While the disk refuses them, this many characters of events wait in memory. */
const MAX_WAITING = 128 * 1024 * 1024;
const RETRY_MS = 1000;
const KEPT_OF_LONG_EVENT = 4096;
/** A full trace still tells how it ended. */
const ENDINGS: TraceEvent['type'][] = ['close', 'process-exit'];

/** Escapes make binary output up to eight times as long, which may be more than a string holds. */
function toLine(event: TraceEvent): string {
  try {
    const line = JSON.stringify(event);
    if (line.length < MAX_LINE_BYTES / 3 || Buffer.byteLength(line) <= MAX_LINE_BYTES) return line;
  } catch {}
  const start = 'text' in event ? event.text?.slice(0, KEPT_OF_LONG_EVENT) : '';
  const text = `A ${event.type} event was too long to record. It began: ${start}`;
  return JSON.stringify({ seq: event.seq, t: event.t, type: 'note', text });
}

/** Appends events to a trace file, one write per turn of the event loop, and reads them back. Never throws. */
export class TraceWriter implements EventStore {
  private file?: { descriptor: number; index: LineIndex };
  /** Lines not yet on disk, by `seq`. The header is 0. */
  private readonly waiting = new Map<number, string>();
  private waitingLength = 0;
  private flushScheduled = false;
  private lost = 0;
  private closed = false;
  /** Set while the disk refuses. */
  failure?: { message: string; at: number };
  /** Set once the trace has reached a limit. */
  full?: string;
  size = 0;

  constructor(
    readonly path: string,
    readonly header: TraceHeader,
    /** Runs once the folder exists. */
    private readonly beforeCreating?: (path: string) => void,
  ) {
    this.waiting.set(0, JSON.stringify(header));
    this.flush();
  }

  /** Why the file lacks events. */
  get problem(): string | undefined {
    const lost = this.lost > 0 ? `${this.lost} events could not be kept.` : undefined;
    if (!this.failure) return this.full ?? lost;
    return `Cannot write ${this.path}: ${this.failure.message}. ${lost ?? 'Events wait in memory until it can be written.'}`;
  }

  get unwritten(): number {
    return this.waiting.size - Number(this.waiting.has(0)) + this.lost;
  }

  append = (event: TraceEvent): void => {
    if (this.full && !ENDINGS.includes(event.type)) return;
    if (this.waitingLength > MAX_WAITING) {
      this.lost++;
    } else {
      const line = toLine(event);
      this.waiting.set(event.seq, line);
      this.waitingLength += line.length;
    }
    if (this.waitingLength > FLUSH_AT) this.flush();
    else if (!this.flushScheduled) this.scheduleFlush();
    if (event.seq >= MAX_TRACE_EVENTS) this.stopAt(countOf(MAX_TRACE_EVENTS, 'event'));
    else if (this.size >= MAX_TRACE_BYTES) this.stopAt(formatBytes(MAX_TRACE_BYTES));
  };

  get(seq: number): TraceEvent | undefined {
    const line = this.waiting.get(seq);
    return line === undefined ? this.file?.index.read(seq) : parseEvent(line);
  }

  flush(): void {
    const failedJustNow = this.failure && performance.now() - this.failure.at < RETRY_MS;
    if (this.closed || this.waiting.size === 0 || failedJustNow) return;
    try {
      this.write();
      this.failure = undefined;
    } catch (error) {
      this.failure = { message: (error as Error).message, at: performance.now() };
    }
  }

  close(): void {
    if (this.failure) this.failure.at = -RETRY_MS;
    this.flush();
    if (this.file) closeSync(this.file.descriptor);
    this.file = undefined;
    this.closed = true;
  }

  private stopAt(limit: string): void {
    this.full ??= `The trace has reached its limit of ${limit}. It is kept; to record more, start a new session.`;
  }

  private scheduleFlush(): void {
    this.flushScheduled = true;
    setImmediate(() => {
      this.flushScheduled = false;
      this.flush();
    });
  }

  private open(): { descriptor: number; index: LineIndex } {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    this.beforeCreating?.(this.path);
    const descriptor = openSync(this.path, 'w+', 0o600);
    return { descriptor, index: new LineIndex(descriptor) };
  }

  private write(): void {
    this.file ??= this.open();
    const { descriptor, index } = this.file;
    if (this.failure) {
      ftruncateSync(descriptor, this.size);
      index.dropBlock();
    }
    const bytes = Buffer.from(`${[...this.waiting.values()].join('\n')}\n`);
    for (let written = 0; written < bytes.length; ) {
      written += writeSync(descriptor, bytes, written, bytes.length - written, this.size + written);
    }
    let start = 0;
    for (const seq of this.waiting.keys()) {
      const end = bytes.indexOf(0x0a, start);
      index.set(seq, this.size + start, end - start);
      start = end + 1;
    }
    this.size += bytes.length;
    this.waiting.clear();
    this.waitingLength = 0;
  }
}
