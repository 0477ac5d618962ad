// A made-up language in which each message of the catalog is its English in full-width letters. Whatever is then
// left in ASCII letters has bypassed the catalog, unless it is the server's own text or a name.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type MessageFormatElement, TYPE } from '@formatjs/icu-messageformat-parser';
import { printAST } from '@formatjs/icu-messageformat-parser/printer.js';
import { extractMessages, parseLike } from '../../scripts/messages.mjs';
import { compileTranslations } from '../../scripts/translations.mjs';
import { inRepo, tempDir } from './paths.ts';

const FULL_WIDTH_OFFSET = 0xfee0;

export const pseudo = (text: string): string =>
  text.replace(/[A-Za-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + FULL_WIDTH_OFFSET));

function widen(elements: MessageFormatElement[]): MessageFormatElement[] {
  for (const element of elements) {
    if (element.type === TYPE.literal) element.value = pseudo(element.value);
    if ('children' in element) widen(element.children);
    if ('options' in element) for (const { value } of Object.values(element.options)) widen(value);
  }
  return elements;
}

/** A copy of the build, with the pseudo-language in the place of Chinese. `leaveOut` drops messages by their English. */
export function pseudoBuild(leaveOut: string[] = []) {
  const dist = tempDir();
  cpSync(inRepo('dist'), dist, { recursive: true });
  const entries = extractMessages()
    .getMessages()
    .filter(({ text }) => !leaveOut.includes(text))
    .map(({ context, text }) => ({ context, text, translation: printAST(widen(parseLike(text, text))) }));
  writeFileSync(join(dist, 'locales/zh-CN.json'), JSON.stringify(compileTranslations(entries)));
  return { cli: join(dist, 'cli.js'), env: { MCP_INSPECT_LANG: 'zh-CN' } };
}

/** Names of products, formats, units and keys, which every language writes alike. */
const NAMES = `Markdown stdio stdout stderr node ms kB px Ctrl Enter Esc Shift Tab English`;

/** Code: a word with a flag's dashes, a path, an address, an id or a capital inside it. */
const CODE = /[\w./:@~=-]*(?:[\w][./:_@=-][\w/]|--?\w|\/\w|\d|[a-z][A-Z]|[A-Z]{2})[\w./:@~=-]*/g;

const wordsOf = (text: string) => text.match(/[A-Za-z]{2,}/g) ?? [];

/** The lines that hold plain English which is not `foreign`: what the server, a model or the test itself wrote. */
export function findBypasses(lines: string[], foreign: string): string[] {
  const flat = (text: string) => ` ${wordsOf(text.replaceAll('\\n', ' ')).join(' ')} `;
  const [known, names] = [flat(foreign), new Set(wordsOf(NAMES))];
  // A run of words must occur there as a whole, or a talkative server would excuse most of English.
  const isExcused = (run: string) => {
    const words = wordsOf(run).filter((word) => !names.has(word));
    return words.length === 0 || known.includes(flat(run)) || known.includes(` ${words.join(' ')} `);
  };
  const runsOf = (line: string) =>
    line
      .replace(/\w+…|`[^`]*`|mcp-inspect [a-z]+/g, '')
      .replace(CODE, '|')
      .match(/[A-Za-z]+(?: [A-Za-z]+)*/g) ?? [];
  return [...new Set(lines.filter((line) => !runsOf(line).every(isExcused)))];
}

/** What is not ours in a trace: the target, the frames and the server's output. */
export const foreignTextOf = (trace: string): string =>
  trace
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ type, text, target }) => (/^(frame|stdout|stderr)$/.test(type) ? text : JSON.stringify(target ?? '')))
    .join('\n');
