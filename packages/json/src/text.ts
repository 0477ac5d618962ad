const LINE_LENGTH = 240;

export const clip = (text: string, length = LINE_LENGTH): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** One UTF-16 unit as JSON escapes it. */
export const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
