// Words of a command that were written as if a shell would read them, or that JSON has changed.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { maskCommand } from '@mcp-inspect/protocol/mask';
import type { CommandTarget } from '@mcp-inspect/protocol/target';
import { type ConfigProblem, pathWarning, syntaxError, syntaxWarning } from '../problem.ts';

const SCRIPT = String.raw`\.(?:[cm]?[jt]s|py)`;
const QUOTED_SCRIPT = new RegExp(`^(["']).*${SCRIPT}\\1$`);
const SCRIPT_WITH_FLAGS = new RegExp(`^\\S+${SCRIPT} -`);
const JOINED_LAUNCH = /^(-y|--yes|-m|run|--directory) \S/;
const LAUNCHER = /^(npx|bunx|uvx?|node|py(thon[\d.]*)?)(\.exe|\.cmd)?$/;
const EATEN_BACKSLASH = /^[A-Za-z]:(?=[\\\b\f\n\r\t]).*[\b\f\n\r\t]/s;

export const shown = (word: string): string => `"${maskCommand(word)}"`;

/** What is wrong with one word, whatever the files on this machine. `index` is -1 for the command itself. */
export function wordProblem(word: string, index: number, { command, cwd = '.' }: CommandTarget) {
  if (EATEN_BACKSLASH.test(word)) {
    return syntaxError(
      `In ${maskCommand(JSON.stringify(word))}, a \\ and the letter after it are read as a control character, such as a tab.`,
      'Write each \\ of a path as \\\\ or /.',
    );
  }
  const isScript = index < 0 || new RegExp(`${SCRIPT}$`).test(word);
  if (isScript && /^~[\\/]/.test(word)) {
    const fix = `Write it in full: ${shown(homedir() + word.slice(1))}.`;
    return pathWarning(`${shown(word)} starts with ~, which only a shell is sure to expand.`, fix);
  }
  if (QUOTED_SCRIPT.test(word) || (index < 0 && /^(["']).*\1$/.test(word))) {
    const fix = 'Remove the inner quotes. A path with spaces needs none.';
    return syntaxWarning(`The quotes in ${maskCommand(word)} become part of the name, as no shell removes them.`, fix);
  }
  return index === 0 && !existsSync(resolve(cwd, word)) ? joinedArguments(word, command) : undefined;
}

/** A later argument is the server's own, and may be any text. */
function joinedArguments(first: string, command: string): ConfigProblem | undefined {
  if (!LAUNCHER.test(basename(command)) || !(JOINED_LAUNCH.test(first) || SCRIPT_WITH_FLAGS.test(first))) return;
  const fix = 'Make each word an item of its own in "args".';
  return syntaxError(`${shown(first)} is one argument, and no shell splits it into words.`, fix);
}
