// Commands for the user to paste: into PowerShell on Windows, and into a POSIX shell elsewhere.

export const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** PowerShell treats curly quotes as straight ones, and removes an unquoted `--`. */
const powerShellWord = (word: string) =>
  /^((--?)?[a-z][\w-]*|([a-z]:\\[\p{L}\p{N}_.\\-]+|\w+)\.exe)$/iu.test(word)
    ? word
    : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;

export function shellCommand(words: string[], platform: string): string {
  if (platform !== 'win32') return words.map(shellWord).join(' ');
  const line = words.map(powerShellWord).join(' ');
  // Without the call operator, a quoted program is only a string.
  return line.startsWith("'") ? `& ${line}` : line;
}
