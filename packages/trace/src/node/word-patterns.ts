// Patterns that find a filter's word in the bytes of a trace file, read as Latin-1, without parsing them. They may match
// too much, but never miss a text in which `foldForSearch` has the word.
import { unicodeEscape } from '@mcp-inspect/json';

/**
 * A part of a word that can be found character by character. That leaves out what a short escape such as `\n` may stand
 * for, the marks and Greek letters whose case is irregular, U+FFFD, which stands for bad bytes, and surrogate pairs.
 */
const PIECE = /[^\s\\"/\p{C}\p{M}ς\u1f80-\u1fff\ufffd-\u{10ffff}]{1,12}/gu;
const MAX_PIECES = 4;

/** Capitals that `toUpperCase` does not lead back to, such as the dotted I and the Kelvin sign. */
const RARE_CAPITALS = [...'\u0130\u01c5\u01c8\u01cb\u01f2\u03f4\u1e9e\u2126\u212a\u212b'];

const capitalsOf = (character: string) =>
  [character.toUpperCase(), ...RARE_CAPITALS].filter((capital) => capital.toLowerCase().startsWith(character));

const anyOf = (patterns: string[]) => `(?:${[...new Set(patterns)].join('|')})`;
const bytesOf = (text: string) => Buffer.from(text).toString('hex').replace(/../g, '\\x$&');

/** The ways in which a line of the file may write one character of an event's text. */
const inFile = (character: string) => [JSON.stringify(character).slice(1, -1), unicodeEscape(character)].map(bytesOf);

/** The text is often JSON itself. So it may hold an escape, whose characters the file writes in turn. */
function inText(character: string): string[] {
  const escaped = [...unicodeEscape(character)].map((each) => anyOf([each, each.toUpperCase()].flatMap(inFile)));
  return [...inFile(character), escaped.join('')];
}

const inAnyCase = (character: string) => anyOf([character, ...capitalsOf(character)].flatMap(inText));

/** A line that has the word, given in lower case, matches all of these. The longest, and so rarest, come first. */
export const wordPatterns = (word: string): RegExp[] =>
  [...(word.match(PIECE) ?? [])]
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_PIECES)
    .map((piece) => new RegExp([...piece].map(inAnyCase).join(''), 'gi'));

/**
 * A quicker test for a word with a number in it, such as an id or an error code. Digits have no case, so the bytes
 * themselves are searched. Every other spelling of a digit has `u00` in it.
 */
export function mayHaveNumberOf(word: string): (bytes: Buffer) => boolean {
  const [number] = (word.match(/\d{3,}/g) ?? []).sort((a, b) => b.length - a.length);
  return (bytes) => !number || bytes.includes(number) || bytes.includes('u00');
}
