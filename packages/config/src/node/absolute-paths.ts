import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { findCommand, isFile } from '@mcp-inspect/client';
import type { Target } from '@mcp-inspect/protocol';

/** A bare word such as `run` or `build` is left alone, even if a folder has that name. */
function absoluteArg(arg: string, before: string | undefined, cwd: string): string {
  const [, flag = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(arg) ?? [];
  const namesPath = /[./\\]/.test(value) || /^--(directory|project|dir|cwd|prefix)=?$/.test(flag || (before ?? ''));
  const path = resolve(cwd, value);
  return value && namesPath && before !== '-m' && existsSync(path) ? flag + path : arg;
}

/** Rewrites a target so that it starts from any folder and with any PATH. */
export function withAbsolutePaths(target: Target): Target {
  if ('url' in target) return target;
  const cwd = resolve(target.cwd ?? '.');
  const command = findCommand({ ...target, desktop: false }) ?? target.command;
  const args = target.args.map((arg, index) => absoluteArg(arg, target.args[index - 1], cwd));
  // uv finds the project, and so its packages, through the working folder.
  const needsProject =
    /(^|[\\/])uv(\.exe)?$/.test(command) &&
    isFile(resolve(cwd, 'pyproject.toml')) &&
    !args.some((arg) => /^--(directory|project)\b/.test(arg));
  return { ...target, command, args: needsProject ? ['--directory', cwd, ...args] : args, cwd: target.cwd && cwd };
}
