import { accessSync, constants, existsSync } from 'node:fs';
import { isAbsolute, resolve, win32 } from 'node:path';
import { variableIn } from '@mcp-inspect/client/stdio/environment';
import { findCommand } from '@mcp-inspect/client/stdio/find-command';
import type { CommandTarget } from '@mcp-inspect/protocol/target';
import { type ConfigProblem, pathWarning, syntaxError } from '../problem.ts';
import type { LoadedConfig } from './load.ts';
import { workspaceOf } from './resolve.ts';
import { shown, wordProblem } from './word-problems.ts';

const PATH_ARGUMENT = /^(?!\w+:\/\/|@|-)[^=]*\.([cm]?[jt]s|py|jar|dll|rb|php|sh)$|^\.\.?([\\/]|$)/;
const PYTHON = /^py(thon[\d.]*)?(\.exe)?$/i;

const isAbsoluteAnywhere = (path: string) => isAbsolute(path) || win32.isAbsolute(path);
const isUnexpanded = (text: string) => /\$[{\w]|\{env:|%\w+%/.test(text);
const giveInFull = (path?: string) => `Give its absolute path.${path ? ` Here that is ${shown(path)}.` : ''}`;

/** An editor starts a project's servers in that project, with the PATH of the user's shell. */
const isAdrift = ({ host, place }: LoadedConfig) => host.isDesktop && !place?.workspace;

function programProblem(target: CommandTarget, config: LoadedConfig): ConfigProblem | undefined {
  const { command, env } = target;
  const found = findCommand(target);
  const [first = '', ...rest] = command.split(/\s/);
  if (!found && rest.length > 0 && (!isAbsoluteAnywhere(command) || findCommand({ ...target, command: first }))) {
    return syntaxError(
      `"command" is ${shown(command)}, and no shell splits it into words.`,
      'Keep only the program in "command". Its arguments belong in "args".',
    );
  }
  const dependsOnPath = PYTHON.test(command) || (found && !findCommand({ ...target, desktop: true }));
  if (isAdrift(config) && !variableIn(env, 'PATH') && dependsOnPath) {
    return pathWarning(
      `${config.host.name} starts servers with a reduced PATH, where ${shown(command)} may be missing or differ from your terminal's.`,
      giveInFull(found),
    );
  }
  if (found) return undefined;
  return pathWarning(`The command ${shown(command)} is not found on this machine.`, 'Install it, or correct its path.');
}

function pathProblem(path: string, { cwd }: CommandTarget, config: LoadedConfig): ConfigProblem | undefined {
  const folder = cwd ?? process.cwd();
  const here = [folder, workspaceOf(config)].map((each) => resolve(each, path)).find(existsSync);
  if (isAdrift(config) && !cwd && !isAbsoluteAnywhere(path)) {
    const cause = `${shown(path)} is a relative path, and ${config.host.name} starts servers from another folder.`;
    return pathWarning(cause, giveInFull(here));
  }
  const where = isAbsoluteAnywhere(path) ? 'on this machine' : `in ${folder}`;
  return here ? undefined : pathWarning(`${shown(path)} does not exist ${where}.`, 'Correct the path.');
}

function permissionProblem(target: CommandTarget): ConfigProblem | undefined {
  const file = findCommand(target);
  try {
    if (file) accessSync(file, constants.X_OK);
    return undefined;
  } catch {
    const fix = 'For a script, put its interpreter in "command" and the script in "args". Or use chmod +x.';
    return pathWarning(`${shown(target.command)} is not executable.`, fix);
  }
}

function commandProblem(target: CommandTarget, config: LoadedConfig): ConfigProblem | undefined {
  if (isUnexpanded(target.command)) return undefined;
  if (!/^\S*[\\/]\S*$/.test(target.command)) return programProblem(target, config);
  return pathProblem(target.command, target, config) ?? permissionProblem(target);
}

export function commandProblems(target: CommandTarget, config: LoadedConfig): ConfigProblem[] {
  const { command, args, cwd } = target;
  if (cwd && !isUnexpanded(cwd) && !existsSync(cwd)) {
    return [pathWarning(`The working folder ${cwd} does not exist.`, 'Correct "cwd".')];
  }
  // These look for their arguments' files somewhere else.
  const isElsewhere = /(docker|podman|wsl|ssh)(\.exe)?$/.test(command);
  const hasDirectory = args.some((arg) => arg.startsWith('--directory'));
  // A shell's script is the shell's to read.
  const script = args.findIndex((arg) => /^(-[a-z]?c|\/c|-e)$/i.test(arg)) + 1 || undefined;
  function argumentProblem(arg: string, index: number): ConfigProblem | undefined {
    if (isElsewhere || index === script || isUnexpanded(arg)) return undefined;
    const isPath = hasDirectory ? args[index - 1] === '--directory' : PATH_ARGUMENT.test(arg);
    return wordProblem(arg, index, target) ?? (isPath ? pathProblem(arg, target, config) : undefined);
  }
  const problems = [wordProblem(command, -1, target) ?? commandProblem(target, config), ...args.map(argumentProblem)];
  return problems.filter((problem) => problem !== undefined);
}
