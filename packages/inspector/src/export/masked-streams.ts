import { parsePlain } from '@mcp-inspect/json';
import { MASK } from '@mcp-inspect/protocol';
import { type EventOf, maskStreamed, type Span, type TraceEvent } from '@mcp-inspect/trace';
import type { SecretMasker } from '@mcp-inspect/trace/secrets';

/** The text without its JSON escapes, and for each of its characters the offset that it came from. */
function unescaped(text: string): { plain: string; offsets: number[] } {
  const offsets: number[] = [];
  let plain = '';
  for (const { 0: unit, index } of text.matchAll(/\\u[\da-fA-F]{4}|\\["\\/bfnrt]|./gs)) {
    plain += unit.length > 1 ? parsePlain(`"${unit}"`) : unit;
    offsets.push(index);
  }
  offsets.push(text.length);
  return { plain, offsets };
}

/** Where `masked` has a mask in place of a part of `text`. */
function maskedSpans(text: string, masked: string): [start: number, end: number][] {
  const [first = '', ...kept] = masked.split(MASK);
  let start = first.length;
  return kept.map((after, index) => {
    const found = index === kept.length - 1 ? text.length - after.length : text.indexOf(after, start + 1);
    const span: [number, number] = [start, found < 0 ? text.length : found];
    start = span[1] + after.length;
    return span;
  });
}

/** Masks the replies of models. A streamed secret lies in many small pieces, so each reply is searched as a whole. */
export class MaskedStreams {
  private readonly open = new Map<number, EventOf<'model-body'>[]>();
  private readonly changed = new Map<number, string>();

  constructor(private readonly masker: SecretMasker) {}

  add(event: TraceEvent): void {
    if (event.type === 'model-body') {
      const bodies = this.open.get(event.request) ?? [];
      bodies.push(event);
      this.open.set(event.request, bodies);
    } else if (event.type === 'model-retry' || event.type === 'model-end') this.mask(event.request);
  }

  /** Call it after the last event, for the replies that had not ended. */
  finish(): void {
    for (const request of this.open.keys()) this.mask(request);
  }

  textOf({ seq, text }: EventOf<'model-body'>): string {
    return this.changed.get(seq) ?? text;
  }

  private mask(request: number): void {
    const bodies = this.open.get(request) ?? [];
    this.open.delete(request);
    this.masker.seq = bodies[0]?.seq ?? 0;
    const texts = bodies.map(({ text }) => text);
    const masked = texts.some((text) => /^data:/m.test(text))
      ? maskStreamed(texts, (joined) => this.find(joined)).map((text) => this.maskLines(text))
      : this.maskWhole(texts);
    for (const [index, { seq, text }] of bodies.entries()) {
      if (masked[index] !== text) this.changed.set(seq, masked[index] ?? '');
    }
  }

  private find(joined: string): Span[] {
    const { plain, offsets } = unescaped(joined);
    // The dot makes the masker search it as plain text, where it changes nothing but the secrets.
    return maskedSpans(plain, this.masker.mask(`.${plain}`).slice(1)).map(([start, end]) => {
      const at = offsets[start] ?? joined.length;
      return { at, length: (offsets[end] ?? joined.length) - at };
    });
  }

  /** Each event's data is masked as JSON, so that it stays valid. */
  private maskLines(text: string): string {
    return text.replace(/^(data: ?)?([^\r\n]+)/gm, (_, field = '', data) => field + this.masker.mask(data));
  }

  /** A body that is not a stream is one text. If masking changes it, it all goes in the first event. */
  private maskWhole(texts: string[]): string[] {
    const whole = texts.join('');
    const masked = this.masker.mask(whole);
    return masked === whole ? texts : [masked];
  }
}
