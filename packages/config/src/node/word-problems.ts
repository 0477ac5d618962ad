// Words of a command that were written as if a shell would read them, or that JSON has changed.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { msg } from '@mcp-inspect/i18n';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { maskCommand } from '@mcp-inspect/protocol';
import { type ConfigProblem, pathWarning, syntaxError, syntaxWarning } from '../problem.ts';
import { ESCAPE_BACKSLASHES } from '../syntax.ts';

const SCRIPT = String.raw`\.(?:[cm]?[jt]s|py)`;
const QUOTED_SCRIPT = new RegExp(`^(["']).*${SCRIPT}\\1$`);
const SCRIPT_WITH_FLAGS = new RegExp(`^\\S+${SCRIPT} -`);
const JOINED_LAUNCH = /^(-y|--yes|-m|run|--directory) \S/;
const LAUNCHER = /^(npx|bunx|uvx?|node|py(thon[\d.]*)?)(\.exe|\.cmd)?$/;
const UNESCAPED_WINDOWS_PATH = /^[A-Za-z]:(?=[\\\b\f\n\r\t]).*[\b\f\n\r\t]/s;

export const quoteMasked = (word: string): string => `"${maskCommand(word)}"`;

/** Finds a mistake in how one word is written. `index` is -1 for the command itself. */
export function wordProblem(word: string, index: number, { command, cwd = '.' }: CommandTarget) {
  if (UNESCAPED_WINDOWS_PATH.test(word)) {
    return syntaxError(
      msg(
        'config.control-character',
        'In {word}, a \\ and the letter after it are read as a control character, such as a tab.',
        { word: maskCommand(JSON.stringify(word)) },
      ),
      ESCAPE_BACKSLASHES,
    );
  }
  const isScript = index < 0 || new RegExp(`${SCRIPT}$`).test(word);
  if (isScript && /^~[\\/]/.test(word)) {
    const fix = msg('config.fix-tilde', 'Write the path in full: {path}.', {
      path: quoteMasked(homedir() + word.slice(1)),
    });
    return pathWarning(
      msg('config.tilde', '{word} starts with ~, which the host may not expand.', { word: quoteMasked(word) }),
      fix,
    );
  }
  if (QUOTED_SCRIPT.test(word) || (index < 0 && /^(["']).*\1$/.test(word))) {
    const fix = msg('config.fix-inner-quotes', 'Remove the inner quotes. A path with spaces does not need them.');
    return syntaxWarning(
      msg(
        'config.inner-quotes',
        'The quotes in {word} become part of the file name, because the host does not use a shell.',
        { word: maskCommand(word) },
      ),
      fix,
    );
  }
  return index === 0 && !existsSync(resolve(cwd, word)) ? joinedArguments(word, command) : undefined;
}

/** Checks only the first argument: later ones go to the server, and may contain spaces. */
function joinedArguments(first: string, command: string): ConfigProblem | undefined {
  if (!LAUNCHER.test(basename(command)) || !(JOINED_LAUNCH.test(first) || SCRIPT_WITH_FLAGS.test(first))) return;
  const fix = msg('config.fix-joined-arguments', 'Make each word a separate item in "args".');
  return syntaxError(
    msg('config.joined-arguments', '{word} is one argument. The host does not split it at spaces.', {
      word: quoteMasked(first),
    }),
    fix,
  );
}
