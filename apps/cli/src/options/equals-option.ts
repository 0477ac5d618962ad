import { type Command, Option } from 'commander';

/** The placeholder for a flag without a value. A real argument cannot contain a NUL. */
const NO_VALUE = '\0';

/**
 * Adds an option such as `--watch[=PATH]`. The bare flag gets a placeholder value during parsing, or Commander would
 * read the next word as its value. It still does if that word matches `clearValue`.
 */
export function addEqualsOption<Value>(
  command: Command,
  flags: string,
  description: string,
  parse: (text: string | undefined, earlier: Value) => Value,
  clearValue?: RegExp,
): Command {
  const flag = flags.slice(0, flags.indexOf('['));
  const marked = `${flag}=${NO_VALUE}`;
  const unmark = (words: string[]) => words.map((word) => (word === marked ? flag : word));
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (words) => {
    const isBare = (word: string, at: number) => word === flag && !clearValue?.test(words[at + 1] ?? '');
    const { operands, unknown } = parseOptions(words.map((word, at) => (isBare(word, at) ? marked : word)));
    return { operands: unmark(operands), unknown: unmark(unknown) };
  };
  const option = new Option(`${flag} [value]`, description);
  option.flags = flags;
  return command.addOption(
    option.argParser((text, earlier: Value) => parse(text === NO_VALUE ? undefined : text, earlier)),
  );
}
