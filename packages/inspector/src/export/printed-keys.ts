import type { EventOf } from '@mcp-inspect/trace';

const KEY_HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?!.*-----END)/;
/** Base64 text anywhere in a line, because a logger may add a prefix before it and quotes after it. */
const KEY_TEXT = /[A-Za-z\d+/]{40,200}={0,2}|[A-Za-z\d+/]{6,}={0,2}(?=(?:\\[rn]|\W){0,9}$)/g;
const MIN_FULL_LINE_LENGTH = 40;
/** Allows for the headers of an encrypted key and the blank line after them. */
const MAX_OTHER_LINES = 4;
const MAX_LINE_LENGTH = 1000;

/**
 * Finds the lines of a private key that a server printed. Each line is a separate event, so the pattern for a whole key
 * cannot match.
 */
export class PrintedKeys {
  /**
   * For each stream that is printing a key: the number of lines since the last full line, and the key's possible short
   * last line.
   */
  private readonly open = new Map<string, { linesSinceFull: number; last?: string }>();

  linesIn(event: EventOf<'stdout' | 'stderr'>): string[] {
    const text = event.text.slice(-MAX_LINE_LENGTH);
    const key = this.open.get(event.type);
    const ends = text.includes('-----END');
    if (ends) this.open.delete(event.type);
    if (KEY_HEADER.test(text)) this.open.set(event.type, { linesSinceFull: 0 });
    if (!key) return [];
    if (ends) return key.last ? [key.last] : [];
    const found = text.match(KEY_TEXT) ?? [];
    const full = found.filter((each) => each.length >= MIN_FULL_LINE_LENGTH);
    if (full.length > 0) this.open.set(event.type, { linesSinceFull: 0 });
    else if (++key.linesSinceFull > MAX_OTHER_LINES) this.open.delete(event.type);
    else key.last = found.at(-1) ?? key.last;
    return full;
  }
}
