/** The value of the last `--session` before any `--`. Help needs no session, so then it is undefined. */
export function sessionNameIn(words: string[]): string | undefined {
  let name: string | undefined;
  for (const [at, word] of words.entries()) {
    if (word === '--') break;
    if (word === '-h' || word === '--help') return undefined;
    if (word === '--session') name = words[at + 1];
    else if (word.startsWith('--session=')) name = word.slice('--session='.length);
  }
  return name;
}
