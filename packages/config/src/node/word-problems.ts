// Finds mistakes in a command's words: shell syntax where no shell runs, and backslashes that JSON read as escapes.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { msg } from '@mcp-inspect/i18n';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { maskCommand } from '@mcp-inspect/protocol';
import { describeJoinedArguments, isShell } from '../launch-problems.ts';
import { type ConfigProblem, pathWarning, syntaxError, syntaxWarning } from '../problem.ts';
import { ESCAPE_BACKSLASHES } from '../syntax.ts';

const SCRIPT = String.raw`\.(?:[cm]?[jt]s|py)`;
const QUOTED_SCRIPT = new RegExp(`^(["']).*${SCRIPT}\\1$`);
const QUOTED_PATH = /^(--[\w-]+=)?(["'])([A-Za-z]:[\\/]|\.{0,2}\/).*\2$/;
const FLAG_WITH_VALUE = /^--[a-z][\w-]* \S/;
const SCRIPT_WITH_FLAGS = new RegExp(`^\\S+${SCRIPT} -`);
const JOINED_LAUNCH = /^(-y|--yes|-m|run|--directory) \S/;
const LAUNCHER = /^(npx|bunx|uvx?|node|py(thon[\d.]*)?)(\.exe|\.cmd)?$/;
const UNESCAPED_WINDOWS_PATH = /^([\w-]+=)?[A-Za-z]:(?=[\\\b\f\n\r\t]).*[\b\f\n\r\t]/s;

export const quoteMasked = (word: string): string => `"${maskCommand(word)}"`;

/** A variable's value may be a secret, so the message has its `name` instead. */
export function backslashProblem(word: string, name?: string): ConfigProblem | undefined {
  if (!UNESCAPED_WINDOWS_PATH.test(word)) return undefined;
  return syntaxError(
    msg(
      'config.control-character',
      'In {word}, a \\ and the letter after it are read as a control character, such as a tab.',
      { word: name ?? maskCommand(JSON.stringify(word)) },
    ),
    ESCAPE_BACKSLASHES,
  );
}

/** Finds a mistake in how one word is written. `index` is -1 for the command itself. */
export function wordProblem(word: string, index: number, { command, args, cwd = '.' }: CommandTarget) {
  const backslashError = backslashProblem(word);
  if (backslashError) return backslashError;
  const isScript = index < 0 || new RegExp(`${SCRIPT}$`).test(word);
  if ((isScript || args[index - 1] === '--directory') && /^~[\\/]/.test(word)) {
    const fix = msg('config.fix-tilde', 'Write the path in full: {path}.', {
      path: quoteMasked(homedir() + word.slice(1)),
    });
    return pathWarning(
      msg('config.tilde', '{word} starts with ~, which the host may not expand.', { word: quoteMasked(word) }),
      fix,
    );
  }
  const isQuotedPath = QUOTED_PATH.test(word) && !isShell(command);
  if (QUOTED_SCRIPT.test(word) || isQuotedPath || (index < 0 && /^(["']).*\1$/.test(word))) {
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
  if (index === 0 && isJoinedArguments(word, command) && !existsSync(resolve(cwd, word)))
    return syntaxError(...describeJoinedArguments(word));
  // After a flag, the word may be that flag's value, such as options to pass on to a browser.
  const isOwnFlag = index >= 0 && !/^--[\w-]+$/.test(args[index - 1] ?? '') && !isShell(command);
  return isOwnFlag && FLAG_WITH_VALUE.test(word) ? syntaxWarning(...describeJoinedArguments(word)) : undefined;
}

/**
 * Whether several arguments were written as one. Only the first is checked: later ones go to the server, and may
 * contain spaces.
 */
const isJoinedArguments = (first: string, command: string) =>
  LAUNCHER.test(basename(command)) && (JOINED_LAUNCH.test(first) || SCRIPT_WITH_FLAGS.test(first));
