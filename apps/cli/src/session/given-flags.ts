import type { Command } from 'commander';

/** The long names of the options that were typed. */
export const givenFlags = (command: Command): string[] =>
  command.options.flatMap(
    (option) => (command.getOptionValueSource(option.attributeName()) === 'cli' && option.long) || [],
  );
