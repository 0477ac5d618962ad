import { decodeUnicodeEscapes, withoutColour } from '@mcp-inspect/trace';

/** A piece of text, or a visible label that replaces invisible characters or invalid bytes. */
export interface Run {
  text: string;
  replaces?: 'character' | 'bytes';
}

/** Controls, format characters, lone surrogates, and other characters that look like a space. */
const INVISIBLE = /((?:[\p{C}\p{Default_Ignorable_Code_Point}]|[^\P{Z} ])+)/u;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\x1b': 'ESC' };

const hex = (code: number, digits: number) => code.toString(16).toUpperCase().padStart(digits, '0');
const nameOf = (character: string) => ESCAPES[character] ?? `U+${hex(character.codePointAt(0) ?? 0, 4)}`;

export function textRuns(text: string): Run[] {
  return text.split(INVISIBLE).flatMap((part, index): Run[] => {
    if (index % 2 === 0) return part ? [{ text: part }] : [];
    const mark: Run = { text: Array.from(part, nameOf).join(' '), replaces: 'character' };
    return part.includes('\n') ? [mark, { text: '\n' }] : [mark];
  });
}

/** Well-formed UTF-8, by table 3-7 of the Unicode Standard, in a string that holds one byte per character. */
const UTF8 =
  /((?:[^\x80-\xff]|[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2})+)/;

const toBytes = (binary: string) => Uint8Array.from(binary, (byte) => byte.charCodeAt(0));

/** Shows valid UTF-8 as text, and other bytes in hex. */
export function byteRuns(base64: string): Run[] {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  return atob(base64)
    .split(UTF8)
    .flatMap((part, index): Run[] => {
      if (index % 2 === 1) return textRuns(decoder.decode(toBytes(part)));
      return part ? [{ text: Array.from(toBytes(part), (byte) => hex(byte, 2)).join(' '), replaces: 'bytes' }] : [];
    });
}

/** For a one-line summary: Python's \u escapes are decoded, and terminal colours are dropped. */
export function oneLine(text: string): string {
  return withoutColour(decodeUnicodeEscapes(text))
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '�');
}

/** Like `oneLine`, but a box keeps its shape. */
export const oneLineWithSpaces = (text: string): string => withoutColour(text).replace(/[^ ]+/g, oneLine);
