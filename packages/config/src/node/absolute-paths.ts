import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { findCommand, isFile } from '@mcp-inspect/client';
import type { Target } from '@mcp-inspect/protocol';
import { programName } from '../launch-problems.ts';

/** A bare word such as `run` or `build` is left alone, even if a folder has that name. */
function absoluteArg(arg: string, before: string | undefined, cwd: string): string {
  const [, flag = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(arg) ?? [];
  const namesPath = /[./\\]/.test(value) || /^--(directory|project|dir|cwd|prefix)=?$/.test(flag || (before ?? ''));
  const path = resolve(cwd, value);
  return value && namesPath && before !== '-m' && existsSync(path) ? flag + path : arg;
}

/** These programs find their project through the working folder. */
const PROJECT_RUNNER = /^(npm|pnpm|yarn|go|cargo|dotnet|poetry|pipenv|pdm|hatch|mvnw?|gradlew?|make|bundle|composer)$/;

/** Whether the command cannot start from another folder, even with absolute paths. */
export function needsFolder(target: Target): boolean {
  if ('url' in target) return false;
  const { command, args, cwd = '.' } = target;
  const program = programName(command);
  const has = (path: string) => existsSync(resolve(cwd, path));
  if (program === 'uv' && has('pyproject.toml')) return false;
  if (PROJECT_RUNNER.test(program) || (program === 'docker' && args[0] === 'compose')) return true;
  if (/^(npx|bunx?|deno)$/.test(program) && (has('node_modules') || has('deno.json'))) return true;
  return args.some((arg, index) => {
    const before = args[index - 1] ?? '';
    if (/^(-r|--require|--import|--loader)$/.test(before)) return has(`node_modules/${arg.split('/')[0]}`);
    // A Python module, or a file or folder name with no slash or extension.
    const [name = ''] = before === '-m' ? arg.split('.') : (/^[\w-]+(?=$|:\w)/.exec(arg) ?? []);
    return name !== '' && (has(name) || has(`${name}.py`));
  });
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
  return {
    ...target,
    command,
    args: needsProject ? ['--directory', cwd, ...args] : args,
    cwd: target.cwd || needsFolder(target) ? cwd : undefined,
  };
}
