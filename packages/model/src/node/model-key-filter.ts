import { withoutSecrets } from '@mcp-inspect/client';
import { maskSecretsNamed } from '@mcp-inspect/protocol';
import { maskStreamed, type Span, streamedText } from '@mcp-inspect/trace';
import { PROVIDERS } from '../providers.ts';

/** A shorter key is a placeholder for a local server, and would match ordinary text. */
const SHORTEST_KEY = 8;
/** Text that may be the start of a key is held back for no more than this many characters of the body. */
const MAX_HELD = 100_000;

/** The name under which a key in use is remembered as a secret. */
export const KEY_NAME = 'API key';
const KEY_NAMES = new Set([KEY_NAME, ...PROVIDERS.flatMap(({ keyVariables }) => keyVariables)]);

/** A server inherits the providers' variables, and a tool may return them. One provider must not get another's key. */
export const withoutModelKeys = (text: string): string => maskSecretsNamed(text, KEY_NAMES);

/** A key as it is, and as JSON and URLs escape it. */
export const spellingsOf = (keys: readonly string[]): string[] => [
  ...new Set(
    keys
      .filter((key) => key.length >= SHORTEST_KEY)
      .flatMap((key) => [
        key,
        JSON.stringify(key).slice(1, -1),
        key.replaceAll('/', '\\/'),
        encodeURIComponent(Buffer.from(key).toString()),
      ]),
  ),
];

/** Masks keys in a body while it arrives, even one that is split over chunks or over the pieces of a stream. */
export class KeyFilter {
  private partialLine = '';
  private held = '';

  constructor(private readonly spellings: readonly string[]) {}

  /** Returns the whole lines that are safe to pass on. */
  push(chunk: string): string {
    const lineEnd = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1;
    if (lineEnd === 0) {
      this.partialLine += chunk;
      return '';
    }
    const text = this.masked(this.partialLine + chunk.slice(0, lineEnd));
    this.partialLine = chunk.slice(lineEnd);
    const doubtful = this.startOfDoubt(text);
    const safe = text.length - doubtful > MAX_HELD ? text.length : doubtful;
    this.held = text.slice(safe);
    return text.slice(0, safe);
  }

  /** Returns the rest. */
  end(): string {
    const text = this.masked(this.partialLine);
    [this.held, this.partialLine] = ['', ''];
    return text;
  }

  private masked(lines: string): string {
    if (this.spellings.length === 0) return lines;
    const find = (joined: string) =>
      this.spellings.flatMap((key) => {
        const spans: Span[] = [];
        for (let at = joined.indexOf(key); at >= 0; at = joined.indexOf(key, at + key.length))
          spans.push({ at, length: key.length });
        return spans;
      });
    return maskStreamed([this.held + withoutSecrets(lines, this.spellings)], find).join('');
  }

  /** The start of the line from which the streamed text reads like the start of a key, or else the text's end. */
  private startOfDoubt(text: string): number {
    if (this.spellings.length === 0) return text.length;
    const { joined, pieces } = streamedText(text);
    let left = Math.min(joined.length, Math.max(...this.spellings.map(({ length }) => length)));
    while (left > 0 && !this.spellings.some((key) => key.startsWith(joined.slice(-left)))) left--;
    if (left === 0) return text.length;
    const first = pieces.findLast(({ length }) => {
      left -= length;
      return left <= 0;
    });
    return text.lastIndexOf('\n', first?.at) + 1;
  }
}
