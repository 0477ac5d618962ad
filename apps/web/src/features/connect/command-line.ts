// Splits and joins a command line with the quoting rules of the user's platform. No shell is run.
import { t } from '@mcp-inspect/i18n/translate';
import { shellWord } from '@mcp-inspect/protocol';
import { split } from 'shlex';

// A backslash escapes only before a double quote. Single quotes count only around a whole word.
const WINDOWS_WORD = /'([^']*)'(?=\s|$)|(?:\\\\|\\"|"(?:\\\\|\\"|\\(?![\\"])|[^"\\])*"|[^\s"])+|(")/g;

function splitForWindows(line: string): string[] {
  return [...line.replace(/ [\^`\\]\r?\n/g, ' ').matchAll(WINDOWS_WORD)].map(([word, singleQuoted, stray]) => {
    if (stray) throw new Error(t('A quote is not closed. Before a closing quote, write a backslash twice.'));
    const unquote = (_: string, slashes: string) =>
      slashes.slice(0, slashes.length >> 1) + (slashes.length % 2 ? '"' : '');
    return singleQuoted ?? word.replace(/(\\*)"/g, unquote);
  });
}

function windowsWord(word: string): string {
  if (/^[^\s"'][^\s"]*$/.test(word)) return word;
  return `"${word.replace(/(\\*)"/g, '$1$1\\"').replace(/\\+$/, '$&$&')}"`;
}

export function splitCommandLine(line: string, platform: string): string[] {
  if (platform === 'win32') return splitForWindows(line);
  try {
    return split(line);
  } catch {
    throw new Error(t('A quote is not closed, or the line ends with a backslash.'));
  }
}

export const joinCommandLine = (words: string[], platform: string): string =>
  words.map(platform === 'win32' ? windowsWord : shellWord).join(' ');

const SHELL_FEATURES: [pattern: RegExp, advice: (found: string, isWindows: boolean) => string][] = [
  [
    /^\s*cd\s/,
    () => t('The command runs without a shell, so cd does not work. Put that folder under “Working folder”.'),
  ],
  [
    /^\s*(source|\.|conda activate)\s/,
    () =>
      t(
        'The command runs without a shell, so it cannot activate an environment. Use the path of the environment’s own python.',
      ),
  ],
  [
    /&&|\|\|?|;(?=\s|$)|(?<=\s)(\d?>>?|<|&(?=\s|$))/,
    (found, isWindows) =>
      t('The command runs without a shell, so {found} is passed on as text. To use a shell, write {example}.', {
        found,
        example: isWindows ? 'cmd /c "…"' : "sh -c '…'",
      }),
  ],
  [
    /\$[{(]?[A-Za-z_][\w:]*[})]?|%[A-Za-z_]\w{2,}%|(?<=^|[\s=])~(?=[\\/\s]|$)/,
    (found) => t('The command runs without a shell, so {found} is not expanded. Write its value instead.', { found }),
  ],
  [/[“”‘’]/, (found) => t('{found} is a typographic quote, which is read as ordinary text. Use " instead.', { found })],
];

/** Advice for a line that uses syntax which only a shell understands. */
export function explainShellSyntax(line: string, platform: string): string | undefined {
  const isWindows = platform === 'win32';
  const keepOnlyVariable = (quoted: string) => (quoted[0] === '"' && /\$\{?[A-Za-z_]\w*\}?/.exec(quoted)?.[0]) || '_';
  const unquoted = line.replace(isWindows ? /'[^']*'|"[^"]*"/g : /'[^']*'|"(\\.|[^"\\])*"|\\./g, keepOnlyVariable);
  for (const [pattern, advice] of SHELL_FEATURES) {
    const found = pattern.exec(unquoted)?.[0];
    if (found) return advice(found, isWindows);
  }
  return undefined;
}
