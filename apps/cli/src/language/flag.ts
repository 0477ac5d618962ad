import { COMMANDS } from '../command-table.ts';

/** The page's options that take no separate value. A test compares this with `--help`. */
export const SWITCHES = /^(-[hV]|--(help|version|no-open|watch|demo|as-desktop|insecure|client-credentials|apps|web))$/;

const isUrl = (word = '') => /^https?:\/\//i.test(word);

/**
 * Takes `--lang` out of the arguments. Commander cannot do it, because the language must be set before any option is
 * described. Whatever follows the server's command belongs to the server, but options after a URL are ours.
 */
export function takeLanguageFlag(argv: string[]): { flag?: string; rest: string[] } {
  const [rest, unread] = [[] as string[], [...argv]];
  let flag: string | undefined;
  for (let word = unread.shift(); word !== undefined; word = unread.shift()) {
    if (word === '--lang' || word.startsWith('--lang=')) {
      flag = word === '--lang' ? (unread.shift() ?? '') : word.slice('--lang='.length);
      continue;
    }
    rest.push(word);
    if (word === '--' && !isUrl(unread[0])) break;
    if (word === '--' || Object.hasOwn(COMMANDS, rest[0] as string) || isUrl(word)) continue;
    if (!word.startsWith('-')) break;
    const takesValue = /^(-\w|--[^=]+)$/.test(word) && !SWITCHES.test(word);
    if (takesValue) rest.push(...unread.splice(0, 1));
  }
  return { flag, rest: [...rest, ...unread] };
}
