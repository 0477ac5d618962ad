import { writeSync } from 'node:fs';
import { msg } from '@mcp-inspect/i18n';
import { characterStart } from '@mcp-inspect/json';
import { note, type TraceEvent } from '../events.ts';
import { MAX_LINE_BYTES } from './trace-limits.ts';

/** An event with a longer text is written in pieces, since its line would be two more copies of that text in memory. */
const LONG_TEXT = 1024 * 1024;
const PIECE_LENGTH = 32 * 1024;
/** As in `\u0000`. */
const MAX_BYTES_PER_UNIT = 6;
const PREVIEW_LENGTH = 4096;

/** An event's line, or a long event whose line is made as it is written. */
export type EventLine = string | TraceEvent;

const textOf = (event: TraceEvent) => ('text' in event && event.text) || '';

/** In characters. For a long event it is an estimate. */
export const lengthOf = (line: EventLine): number => (typeof line === 'string' ? line : textOf(line)).length;

function* stringPieces(text: string): Generator<string> {
  yield '"';
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = characterStart(text, start + PIECE_LENGTH);
    yield JSON.stringify(text.slice(start, end)).slice(1, -1);
  }
  yield '"';
}

/** Joined, the pieces are what `JSON.stringify` gives. */
function* piecesOf(event: TraceEvent): Generator<string> {
  let before = '{';
  for (const [name, value] of Object.entries(event)) {
    if (value === undefined) continue;
    yield `${before}${JSON.stringify(name)}:`;
    yield* typeof value === 'string' ? stringPieces(value) : [JSON.stringify(value)];
    before = ',';
  }
  yield '}';
}

/** JSON escapes make binary output up to eight times as long, which may be more than a reader can hold in a string. */
function isReadable(event: TraceEvent): boolean {
  const { length } = textOf(event);
  // Half of the limit is left for the other fields, such as `base64`.
  if (length * MAX_BYTES_PER_UNIT < MAX_LINE_BYTES / 2) return true;
  let bytes = 0;
  for (const piece of piecesOf(event)) bytes += Buffer.byteLength(piece);
  return bytes <= MAX_LINE_BYTES;
}

/** An event that is too long to read back becomes a note. */
export function toLine(event: TraceEvent): EventLine {
  try {
    if (textOf(event).length <= LONG_TEXT) {
      const line = JSON.stringify(event);
      if (line.length < MAX_LINE_BYTES / 3 || Buffer.byteLength(line) <= MAX_LINE_BYTES) return line;
    } else if (isReadable(event)) return event;
  } catch {}
  const text = msg('trace.event-too-long', 'A {type} event was too long to record. It began: {start}', {
    type: event.type,
    start: textOf(event).slice(0, PREVIEW_LENGTH),
  });
  return JSON.stringify({ seq: event.seq, t: event.t, ...note(text) });
}

/** Short lines go in one write. Returns each line's length in bytes, without its newline. */
export function writeLines(descriptor: number, offset: number, lines: Iterable<EventLine>): number[] {
  let end = offset;
  function write(text: string): void {
    const bytes = Buffer.from(text);
    for (let written = 0; written < bytes.length; ) {
      written += writeSync(descriptor, bytes, written, bytes.length - written, end + written);
    }
    end += bytes.length;
  }

  const lengths: number[] = [];
  let batch = '';
  for (const line of lines) {
    if (typeof line === 'string') {
      batch += `${line}\n`;
      lengths.push(Buffer.byteLength(line));
    } else {
      write(batch);
      const start = end;
      for (const piece of piecesOf(line)) write(piece);
      lengths.push(end - start);
      batch = '\n';
    }
  }
  write(batch);
  return lengths;
}
