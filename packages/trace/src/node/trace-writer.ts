import { closeSync, ftruncateSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { formatBytes, msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { TraceEvent } from '../events.ts';
import { parseEvent, type TraceHeader } from '../format.ts';
import { SecretMarker } from '../secret-positions.ts';
import type { EventStore } from '../store.ts';
import { type EventLine, lengthOf, toLine, writeLines } from './event-line.ts';
import { LineIndex } from './line-index.ts';
import { LineSieve } from './line-sieve.ts';
import { MAX_TRACE_BYTES, MAX_TRACE_EVENTS } from './trace-limits.ts';

const FLUSH_AT = 1024 * 1024;
/** While writing fails, at most this many characters of events wait in memory. */
const MAX_WAITING = 128 * 1024 * 1024;
const RETRY_MS = 1000;
/** These are recorded even when the trace is full. */
const FINAL_EVENT_TYPES: TraceEvent['type'][] = ['close', 'process-exit'];

function reachedLimit(events: number, bytes: number): Translatable | undefined {
  if (events < MAX_TRACE_EVENTS && bytes < MAX_TRACE_BYTES) return undefined;
  const limit =
    events >= MAX_TRACE_EVENTS
      ? msg('trace.event-limit', 'The trace has reached its limit of {count, number} events.', {
          count: MAX_TRACE_EVENTS,
        })
      : msg('trace.size-limit', 'The trace has reached its limit of {size}.', { size: formatBytes(MAX_TRACE_BYTES) });
  return sentences(limit, msg('trace.full-advice', 'It is saved. To record more, start a new session.'));
}

/** Appends events to a trace file, one write per turn of the event loop, and reads them back. Never throws. */
export class TraceWriter implements EventStore {
  private file?: { descriptor: number; index: LineIndex };
  /** Lines not yet on disk, by `seq`. The header is 0. */
  private readonly waiting = new Map<number, EventLine>();
  private readonly secretMarker = new SecretMarker();
  private waitingLength = 0;
  private flushScheduled = false;
  private lost = 0;
  private closed = false;
  /** Set while writing fails. */
  failure?: { message: string; at: number };
  /** Set once the trace has reached a limit. */
  full?: Translatable;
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
  get problem(): Translatable | undefined {
    const lost =
      this.lost > 0
        ? msg('trace.events-lost', '{count, plural, one {# event} other {# events}} could not be saved.', {
            count: this.lost,
          })
        : undefined;
    if (!this.failure) return this.full ?? lost;
    return sentences(
      msg('trace.cannot-write', 'Cannot write {path}: {reason}.', { path: this.path, reason: this.failure.message }),
      lost ?? msg('trace.events-waiting', 'Events wait in memory until the file can be written.'),
    );
  }

  get unwritten(): number {
    return this.waiting.size - Number(this.waiting.has(0)) + this.lost;
  }

  append = (event: TraceEvent): void => {
    if (this.full && !FINAL_EVENT_TYPES.includes(event.type)) return;
    if (this.waitingLength > MAX_WAITING) {
      this.lost++;
    } else {
      const line = toLine(this.secretMarker.mark(event));
      this.waiting.set(event.seq, line);
      this.waitingLength += lengthOf(line);
    }
    if (this.waitingLength > FLUSH_AT) this.flush();
    else if (!this.flushScheduled) this.scheduleFlush();
    this.full ??= reachedLimit(event.seq, this.size);
  };

  get(seq: number): TraceEvent | undefined {
    const line = this.waiting.get(seq);
    return typeof line === 'string' ? parseEvent(line) : (line ?? this.file?.index.read(seq));
  }

  line(seq: number): string | undefined {
    return this.file?.index.line(seq);
  }

  sift(words: string[]): (seq: number) => number {
    const sieve = new LineSieve(words);
    return (seq) => this.file?.index.nextCandidate(seq, sieve) ?? seq;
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
    const lengths = writeLines(descriptor, this.size, this.waiting.values());
    for (const [at, seq] of [...this.waiting.keys()].entries()) {
      const length = lengths[at] as number;
      index.set(seq, this.size, length);
      this.size += length + 1;
    }
    this.waiting.clear();
    this.waitingLength = 0;
  }
}
