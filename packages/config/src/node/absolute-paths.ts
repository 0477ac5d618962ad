import { existsSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import type { Target } from '@mcp-inspect/trace/target';

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Links are not followed: a virtual environment's `python` is one, and works only under its own path. */
export function findCommand(command: string, searchPath: string, cwd: string): string | undefined {
  const folders = /[\\/]/.test(command) ? ['.'] : searchPath.split(delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', '.bat', ''] : [''];
  return folders.flatMap((folder) => endings.map((ending) => resolve(cwd, folder, command + ending))).find(isFile);
}

/** A bare word such as `run` or `build` is left alone, even if a folder has that name. */
function absoluteArg(arg: string, before: string | undefined, cwd: string): string {
  const [, flag = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(arg) ?? [];
  const namesPath = /[./\\]/.test(value) || /^--(directory|project|dir|cwd|prefix)=?$/.test(flag || (before ?? ''));
  const path = resolve(cwd, value);
  return value && namesPath && before !== '-m' && existsSync(path) ? flag + path : arg;
}

/** The same server, as it can be started from any folder and with any PATH. */
export function withAbsolutePaths(target: Target): Target {
  if ('url' in target) return target;
  const cwd = resolve(target.cwd ?? '.');
  const command = findCommand(target.command, target.env.PATH ?? process.env.PATH ?? '', cwd) ?? target.command;
  const args = target.args.map((arg, index) => absoluteArg(arg, target.args[index - 1], cwd));
  // uv finds the project, and so its packages, through the working folder.
  const needsProject =
    /(^|[\\/])uv(\.exe)?$/.test(command) &&
    isFile(resolve(cwd, 'pyproject.toml')) &&
    !args.some((arg) => /^--(directory|project)\b/.test(arg));
  return { ...target, command, args: needsProject ? ['--directory', cwd, ...args] : args, cwd: target.cwd && cwd };
}
