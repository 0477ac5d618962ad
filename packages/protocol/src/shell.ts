// Commands for the user to paste: into PowerShell on Windows, and into a POSIX shell elsewhere.

export const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** PowerShell treats curly quotes as straight ones. */
const powerShellString = (text: string) => `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`;

/** PowerShell removes an unquoted `--`. */
const powerShellWord = (word: string) =>
  /^((--?)?[a-z][\w-]*|([a-z]:\\[\p{L}\p{N}_.\\-]+|\w+)\.exe)$/iu.test(word) ? word : powerShellString(word);

export function shellCommand(words: string[], platform: string, env: Record<string, string> = {}): string {
  const variables = Object.entries(env);
  if (platform !== 'win32')
    return [...variables.map(([name, value]) => `${name}=${shellWord(value)}`), ...words.map(shellWord)].join(' ');
  const settings = variables.map(([name, value]) => `$env:${name} = ${powerShellString(value)}; `).join('');
  const line = words.map(powerShellWord).join(' ');
  // Without the call operator, a quoted program is only a string.
  return settings + (line.startsWith("'") ? `& ${line}` : line);
}
