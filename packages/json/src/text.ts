const LINE_LENGTH = 240;

const isLowSurrogate = (text: string, at: number) => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/** `at`, or the position before it if `at` is in the middle of a character. */
export const characterStart = (text: string, at: number): number => (at > 0 && isLowSurrogate(text, at) ? at - 1 : at);

/** At most `length` UTF-16 units, and never half a character. */
export const startOf = (text: string, length: number): string => text.slice(0, characterStart(text, length));

/** One page of a long text. Pass `length + 1` UTF-16 units: a surrogate pair that spans two pages goes on the first. */
export const pageOf = (piece: string, length: number): string =>
  piece.slice(Number(isLowSurrogate(piece, 0)), length + Number(isLowSurrogate(piece, length)));

export const clip = (text: string, length = LINE_LENGTH): string =>
  text.length > length ? `${startOf(text, length)}…` : text;

/** One UTF-16 unit as JSON escapes it. */
export const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text with a malformed escape stays as it is. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
