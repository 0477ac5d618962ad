// Text as a terminal shows it, where a Chinese character or an emoji takes two columns.
import { eastAsianWidth } from 'get-east-asian-width';

const isAscii = (text: string) => /^[ -~]*$/.test(text);

let segmenter: Intl.Segmenter | undefined;

/** What a reader sees as one character: a letter with its accents, or a joined emoji. */
function* charactersOf(text: string): Generator<string> {
  segmenter ??= new Intl.Segmenter();
  for (const { segment } of segmenter.segment(text)) yield segment;
}

/** U+FE0F asks for a symbol to be drawn as an emoji. */
const widthOfCharacter = (character: string) =>
  character.includes('\ufe0f') ? 2 : eastAsianWidth(character.codePointAt(0) as number);

export const widthOf = (text: string): number =>
  isAscii(text) ? text.length : [...charactersOf(text)].reduce((sum, each) => sum + widthOfCharacter(each), 0);

/** `padEnd` by columns. */
export const padToWidth = (text: string, width: number): string =>
  text + ' '.repeat(Math.max(0, width - widthOf(text)));

/** The start of the text that fits in so many columns. */
export function cutToWidth(text: string, width: number): string {
  if (isAscii(text)) return text.slice(0, Math.max(0, width));
  let [start, used] = ['', 0];
  for (const character of charactersOf(text)) {
    used += widthOfCharacter(character);
    if (used > width) break;
    start += character;
  }
  return start;
}

/** A line may break at a space, or beside a Chinese character. Punctuation stays with the word that it belongs to. */
const UNBREAKABLE = /\s*[（“]*(?:[\u4e00-\u9fff]|[^\s\u4e00-\u9fff（“，。；：、？！）”]+|\S)[，。；：、？！）”]*/g;

export function wrap(text: string, width: number): string {
  const wrapLine = (line: string) =>
    (line.match(UNBREAKABLE) ?? []).reduce((done, word) => {
      const last = done.slice(done.lastIndexOf('\n') + 1);
      return last && widthOf(last + word) > width ? `${done}\n${word.trimStart()}` : done + word;
    }, '');
  return text.split('\n').map(wrapLine).join('\n');
}
