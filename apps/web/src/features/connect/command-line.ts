// A typed command line as an argv, quoted the way the user's own terminal would have it. No shell ever sees it.
import { shellWord } from '@mcp-inspect/protocol/shell';
import { split } from 'shlex';

const UNCLOSED = 'A quote is not closed, or the line ends with a backslash.';

// Backslashes count only before a double quote. Single quotes group a whole word, as in PowerShell, and no less.
const WINDOWS_WORD = /'([^']*)'(?=\s|$)|(?:\\\\|\\"|"(?:\\\\|\\"|\\(?![\\"])|[^"\\])*"|[^\s"])+|(")/g;

function splitForWindows(line: string): string[] {
  return [...line.replace(/ [\^`\\]\r?\n/g, ' ').matchAll(WINDOWS_WORD)].map(([word, singleQuoted, stray]) => {
    if (stray) throw new Error('A quote is not closed. Before a closing quote, write a backslash twice.');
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
    throw new Error(UNCLOSED);
  }
}

export const joinCommandLine = (words: string[], platform: string): string =>
  words.map(platform === 'win32' ? windowsWord : shellWord).join(' ');

const SHELL_HABITS: [pattern: RegExp, advice: (found: string, isWindows: boolean) => string][] = [
  [/^\s*cd\s/, () => 'No shell runs here, so cd does nothing. Put that folder under “Working folder”.'],
  [
    /^\s*(source|\.|conda activate)\s/,
    () => 'No shell runs here, so nothing can be activated. Name the environment’s own python by its path.',
  ],
  [
    /&&|\|\|?|;(?=\s|$)|(?<=\s)(\d?>>?|<|&(?=\s|$))/,
    (found, isWindows) =>
      `No shell runs here, so ${found} is passed on as text. To use one, write ${isWindows ? 'cmd /c "…"' : "sh -c '…'"}.`,
  ],
  [
    /\$[{(]?[A-Za-z_][\w:]*[})]?|%[A-Za-z_]\w{2,}%|(?<=^|[\s=])~(?=[\\/\s]|$)/,
    (found) => `No shell runs here, so ${found} is not expanded. Write its value instead.`,
  ],
  [/[“”‘’]/, (found) => `${found} is a typographic quote, which groups nothing. Use " instead.`],
];

/** What a shell would have done with the line, and we do not. */
export function explainShellSyntax(line: string, platform: string): string | undefined {
  const isWindows = platform === 'win32';
  const variablesOf = (quoted: string) => (quoted[0] === '"' && /\$\{?[A-Za-z_]\w*\}?/.exec(quoted)?.[0]) || '_';
  const unquoted = line.replace(isWindows ? /'[^']*'|"[^"]*"/g : /'[^']*'|"(\\.|[^"\\])*"|\\./g, variablesOf);
  for (const [pattern, advice] of SHELL_HABITS) {
    const found = pattern.exec(unquoted)?.[0];
    if (found) return advice(found, isWindows);
  }
  return undefined;
}
