const STRING = String.raw`"[^"\\\0-\x1f]*(?:\\["\\bfnrt][^"\\\0-\x1f]*)*"`;
const INTEGER = String.raw`(?:0|[1-9]\d{0,9})`;
const TIME = String.raw`${INTEGER}(?:\.\d{0,3}[1-9])?`;

/** The usual fields of a frame or a line of output. Their fixed order rules out a repeated key. */
const COMPACT_LINE = new RegExp(
  `^\\{"seq":${INTEGER},"t":${TIME},"type":${STRING}(?:,"from":${STRING})?,"text":(${STRING})` +
    `(?:,"eol":${STRING})?(?:,"http":${INTEGER})?(?:,"sseId":${STRING})?(?:,"scope":${INTEGER})?\\}$`,
);

/** The pattern needs stack for every escape. */
const MAX_LENGTH = 100_000;

/** True only if parsing an event's line and writing it again would give the same text. */
export const isCompactLine = (line: string): boolean => line.length <= MAX_LENGTH && COMPACT_LINE.test(line);

/** The event's `text` as JSON, if its line is compact. */
export const textInCompactLine = (line: string): string | undefined =>
  line.length <= MAX_LENGTH ? COMPACT_LINE.exec(line)?.[1] : undefined;
