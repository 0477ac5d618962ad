export interface Command {
  /** A label such as "tool", shown beside the command. */
  kind: string;
  label: string;
  detail?: string;
  isCurrent?: boolean;
  /** It changes nothing, so scattered letters may match it. Otherwise "stop" would choose "Start as a desktop host". */
  onlyShows?: boolean;
  /** An error that it throws is shown. */
  run(): unknown;
}

export interface Indexed {
  command: Command;
  name: string;
  all: string;
}

/** Full-width letters, which a Chinese keyboard may type, match their ASCII forms. */
const normalize = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[_\s-]+/g, ' ')
    .trim();

export const indexCommands = (commands: Command[]): Indexed[] =>
  commands.map((command) => {
    const name = normalize(command.label);
    return { command, name, all: `${name} ${normalize(`${command.detail ?? ''} ${command.kind}`)}` };
  });

function hasInOrder(name: string, letters: string[]): boolean {
  let at = 0;
  return letters.every((letter) => {
    at = name.indexOf(letter, at) + 1;
    return at > 0;
  });
}

/** The best kind of match first; within a kind, what acts on the selection, then the given order. */
export function searchCommands(index: Indexed[], search: string): Command[] {
  const phrase = normalize(search);
  if (!phrase) return index.map(({ command }) => command);
  const [words, letters] = [phrase.split(' '), [...phrase.replaceAll(' ', '')]];
  const tests: ((entry: Indexed) => boolean)[] = [
    ({ name }) => name === phrase,
    ({ name }) => name.startsWith(phrase),
    ({ name }) => words.every((word) => name.includes(word)),
    ({ all }) => words.every((word) => all.includes(word)),
    ({ name, command }) => command.onlyShows === true && name[0] === letters[0] && hasInOrder(name, letters),
  ];
  const tiers = tests.map((): Command[] => []);
  for (const entry of index) tiers[tests.findIndex((test) => test(entry))]?.push(entry.command);
  return tiers.flatMap((tier) => [
    ...tier.filter(({ isCurrent }) => isCurrent),
    ...tier.filter(({ isCurrent }) => !isCurrent),
  ]);
}
