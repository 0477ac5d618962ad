export interface Command {
  /** A label such as "tool", shown beside the command. */
  kind: string;
  label: string;
  detail?: string;
  isCurrent?: boolean;
  /**
   * Lets letters that are not adjacent match the label. Set it only on commands that change nothing: a fuzzy match
   * for "stop" would run "Start as a desktop host".
   */
  allowsFuzzyMatch?: boolean;
  /** If this throws, the error is shown to the user. */
  run(): unknown;
}

export interface IndexedCommand {
  command: Command;
  name: string;
  searchText: string;
}

/** Full-width letters, which a Chinese keyboard may type, match their ASCII forms. */
const normalize = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[_\s-]+/g, ' ')
    .trim();

export const indexCommands = (commands: Command[]): IndexedCommand[] =>
  commands.map((command) => {
    const name = normalize(command.label);
    return { command, name, searchText: `${name} ${normalize(`${command.detail ?? ''} ${command.kind}`)}` };
  });

function hasSubsequence(name: string, letters: string[]): boolean {
  let at = 0;
  return letters.every((letter) => {
    at = name.indexOf(letter, at) + 1;
    return at > 0;
  });
}

/** Sorts the best matches first. Among equal matches, commands that act on the current selection come first. */
export function searchCommands(index: IndexedCommand[], search: string): Command[] {
  const phrase = normalize(search);
  if (!phrase) return index.map(({ command }) => command);
  const [words, letters] = [phrase.split(' '), [...phrase.replaceAll(' ', '')]];
  const tests: ((entry: IndexedCommand) => boolean)[] = [
    ({ name }) => name === phrase,
    ({ name }) => name.startsWith(phrase),
    ({ name }) => words.every((word) => name.includes(word)),
    ({ searchText }) => words.every((word) => searchText.includes(word)),
    ({ name, command }) => command.allowsFuzzyMatch === true && name[0] === letters[0] && hasSubsequence(name, letters),
  ];
  const tiers = tests.map((): Command[] => []);
  for (const entry of index) tiers[tests.findIndex((test) => test(entry))]?.push(entry.command);
  return tiers.flatMap((tier) => [
    ...tier.filter(({ isCurrent }) => isCurrent),
    ...tier.filter(({ isCurrent }) => !isCurrent),
  ]);
}
