import { msg } from '@mcp-inspect/i18n';
import { createFailure } from '@mcp-inspect/protocol';
import { frameTooLarge, MAX_FRAME_BYTES } from '../transport.ts';
import { HttpFailure } from './http-failure.ts';

/** Lines are limited as well as bytes, because each line has a memory overhead. */
const MAX_LINES = 1_000_000;
const FIELD_LENGTH = 'data:'.length;

const TOO_MANY_LINES = createFailure(
  'limit',
  msg(
    'http.event-too-long',
    'The server sent more than {limit, number} lines in one event, which is the limit of mcp-inspect. An event must end with an empty line.',
    { limit: MAX_LINES },
  ),
);

/**
 * Passes an event stream to the parser, and limits the size of each event. It also adds an empty `data` line to an
 * event that has only an `id`. The parser would drop that event, but we need its id to resume the stream.
 */
export class EventLines {
  private lineStart = '';
  private event = { bytes: 0, lines: 0, hasId: false, hasData: false };

  constructor(private readonly feed: (text: string) => void) {}

  push(text: string): void {
    let fed = 0;
    for (let start = 0; start < text.length; ) {
      const newline = text.indexOf('\n', start);
      const end = newline < 0 ? text.length : newline + 1;
      if (this.lineStart === '' && '\r\n'.includes(text.charAt(start))) {
        if (this.event.hasId && !this.event.hasData) {
          this.feed(`${text.slice(fed, start)}data:\n`);
          fed = start;
        }
        this.endEvent();
      }
      this.lineStart += text.slice(start, Math.min(end, start + FIELD_LENGTH - this.lineStart.length));
      this.event.bytes += end - start;
      if (this.event.bytes > MAX_FRAME_BYTES) throw new HttpFailure(frameTooLarge());
      if (newline >= 0) this.endLine();
      start = end;
    }
    this.feed(text.slice(fed));
  }

  /**
   * Call this when the parser ends an event. The parser recognizes lines that end with CR alone, and this class does
   * not.
   */
  resetSize(): void {
    this.event.bytes = 0;
  }

  private endEvent(): void {
    this.event = { bytes: 0, lines: 0, hasId: false, hasData: false };
  }

  private endLine(): void {
    this.event.hasId ||= this.lineStart.startsWith('id:');
    this.event.hasData ||= this.lineStart === 'data:';
    this.lineStart = '';
    if (++this.event.lines > MAX_LINES) throw new HttpFailure(TOO_MANY_LINES);
  }
}
