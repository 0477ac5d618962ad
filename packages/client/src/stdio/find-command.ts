import { accessSync, constants, statSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { getEnvVariable, serverEnvironment } from './environment.ts';

const MAX_PATH = 260;
const USUAL_PATHEXT = '.COM;.EXE;.BAT;.CMD';

export function isFile(path: string, mode = constants.F_OK): boolean {
  try {
    accessSync(path, mode);
    // A program from the Microsoft Store, such as its Python, is an alias that stat cannot follow.
    return /\\WindowsApps\\.+\.exe$/i.test(path) || statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Whether the command has no folder in it, and so is looked up on the PATH. */
export const isBareCommand = (command: string): boolean => !/[\\/]/.test(command);

export function searchPath(target: CommandTarget, platform: string = process.platform): string[] {
  const path = getEnvVariable(serverEnvironment(target, platform), 'PATH', platform) ?? '';
  return (platform === 'win32' ? path.replaceAll('"', '').split(';') : path.split(':')).filter(Boolean);
}

/** The files that a command may mean, in the order in which they are tried. */
export function commandCandidates(target: CommandTarget, platform: string = process.platform): string[] {
  const { command, cwd = '.' } = target;
  const folders = isBareCommand(command) ? searchPath(target, platform) : [];
  if (platform !== 'win32')
    return (isBareCommand(command) ? folders : ['.']).map((each) => posix.resolve(cwd, each, command));
  const pathExt = getEnvVariable(serverEnvironment(target, platform), 'PATHEXT', platform) || USUAL_PATHEXT;
  const endings = pathExt.toLowerCase().split(';').filter(Boolean);
  const withEach = (tried: string[]) =>
    ['.', ...folders].flatMap((folder) => tried.map((ending) => win32.resolve(cwd, folder, command + ending)));
  // Next to npx.cmd there is an `npx` script for sh, so a file with no extension comes last.
  return win32.extname(command) ? withEach(['', ...endings]) : [...withEach(endings), ...withEach([''])];
}

/** Symlinks are not resolved: a virtual environment's `python` is a symlink, and works only under its own path. */
export const findCommand = (target: CommandTarget, mode = constants.F_OK): string | undefined =>
  commandCandidates(target).find((path) => isFile(path, mode));

/** The program at the start of a whole command line, even if its path has spaces, as under `C:\Program Files`. */
export const findLeadingProgram = (target: CommandTarget, mode = constants.F_OK): string | undefined =>
  [...target.command.slice(0, MAX_PATH).matchAll(/\s+/g)]
    .map(({ index }) => target.command.slice(0, index))
    .find((command) => findCommand({ ...target, command }, mode));
