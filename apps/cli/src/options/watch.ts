import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { t } from '@mcp-inspect/i18n/translate';
import { type Command, InvalidArgumentError, Option } from 'commander';

export interface WatchOptions {
  /** Empty if `--watch` is given without a path. */
  watch?: string[];
}

/** The placeholder for a `--watch` without a path. A real argument cannot contain a NUL. */
const NO_PATH = '\0';

function collectPath(path: string, earlier: string[] = []): string[] {
  if (path === NO_PATH) return earlier;
  if (!existsSync(path)) throw new InvalidArgumentError(t('There is no {path}.', { path: resolve(path) }));
  return [...earlier, resolve(path)];
}

/**
 * A `--watch` without a path gets a placeholder value during parsing. Otherwise Commander would read the server's
 * command as the path.
 */
export function addWatchOption(command: Command): Command {
  const swap = (words: string[], from: string, to: string) => words.map((word) => (word === from ? to : word));
  const marked = `--watch=${NO_PATH}`;
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (words) => {
    const { operands, unknown } = parseOptions(swap(words, '--watch', marked));
    return { operands: swap(operands, marked, '--watch'), unknown: swap(unknown, marked, '--watch') };
  };
  const option = new Option('--watch [path]', t('restart the server when its source, or PATH, is saved; repeatable'));
  option.flags = '--watch[=PATH]';
  return command.addOption(option.argParser(collectPath));
}
