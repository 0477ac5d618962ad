import { accessSync, constants, existsSync } from 'node:fs';
import { isAbsolute, resolve, win32 } from 'node:path';
import { describeVaryingPath, findCommand, findLeadingProgram, getEnvVariable } from '@mcp-inspect/client';
import { msg, sentences } from '@mcp-inspect/i18n';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { dockerProblems } from '../docker-problems.ts';
import { launchProblem } from '../launch-problems.ts';
import { type ConfigProblem, pathHint, pathWarning, syntaxError } from '../problem.ts';
import type { LoadedConfig } from './load.ts';
import { workspaceOf } from './resolve.ts';
import { backslashProblem, quoteMasked, wordProblem } from './word-problems.ts';

const PATH_ARGUMENT = /^(?!\w+:\/\/|@|-)[^=]*\.([cm]?[jt]s|py|jar|dll|rb|php|sh)$|^\.\.?([\\/]|$)/;
const PYTHON = /^py(thon[\d.]*)?(\.exe)?$/i;

const isAbsoluteAnywhere = (path: string) => isAbsolute(path) || win32.isAbsolute(path);
const isUnexpanded = (text: string) => /\$[{(\w]|\{(env|file):|%\w+%/.test(text);
const absolutePathFix = (path?: string) =>
  sentences(
    msg('config.fix-absolute-path', 'Give its absolute path.'),
    path !== undefined &&
      msg('config.absolute-path-here', 'On this machine that is {path}.', { path: quoteMasked(path) }),
  );

/** An editor starts a project's servers in that project, with the PATH of the user's shell. */
const startsOutsideProject = ({ host, location }: LoadedConfig) => host.isDesktop && !location?.workspace;

function programProblem(target: CommandTarget, config: LoadedConfig): ConfigProblem | undefined {
  const { command, env } = target;
  const found = findCommand(target);
  if (!found && /\s/.test(command) && (!isAbsoluteAnywhere(command) || findLeadingProgram(target))) {
    return syntaxError(
      msg('config.command-with-arguments', '"command" is {command}. The host does not split it at spaces.', {
        command: quoteMasked(command),
      }),
      msg('config.fix-command-with-arguments', 'Keep only the program in "command". Its arguments belong in "args".'),
    );
  }
  const hasReducedPath =
    startsOutsideProject(config) && !config.host.usesShellEnvironment && !getEnvVariable(env, 'PATH');
  const onDesktop = hasReducedPath ? findCommand({ ...target, desktop: true }) : undefined;
  if (hasReducedPath && (PYTHON.test(command) || (found && !onDesktop))) {
    return pathWarning(
      msg(
        'config.reduced-path',
        '{host} starts servers with a reduced PATH. There {command} may be missing, or may be a different program than in your terminal.',
        { host: config.host.name, command: quoteMasked(command) },
      ),
      absolutePathFix(found),
    );
  }
  const varies = describeVaryingPath(onDesktop);
  if (varies) return pathHint(varies, absolutePathFix(onDesktop));
  if (found || onDesktop) return undefined;
  return pathWarning(
    msg('config.command-not-found', 'The command {command} is not found on this machine.', {
      command: quoteMasked(command),
    }),
    msg('config.fix-command-not-found', 'Install it, or correct its path.'),
  );
}

function pathProblem(path: string, { cwd }: CommandTarget, config: LoadedConfig): ConfigProblem | undefined {
  const folder = cwd ?? process.cwd();
  const existingPath = (cwd ? [cwd] : [folder, workspaceOf(config)])
    .map((each) => resolve(each, path))
    .find(existsSync);
  if (startsOutsideProject(config) && (!cwd || config.host.usesCwd === false) && !isAbsoluteAnywhere(path)) {
    const cause = msg(
      'config.relative-path',
      '{path} is a relative path, and {host} starts servers from another folder.',
      { path: quoteMasked(path), host: config.host.name },
    );
    return pathWarning(cause, absolutePathFix(existingPath));
  }
  const cause = isAbsoluteAnywhere(path)
    ? msg('config.missing-path', '{path} does not exist on this machine.', { path: quoteMasked(path) })
    : msg('config.missing-path-in-folder', '{path} does not exist in {folder}.', { path: quoteMasked(path), folder });
  return existingPath ? undefined : pathWarning(cause, msg('config.fix-path', 'Correct the path.'));
}

function permissionProblem(target: CommandTarget): ConfigProblem | undefined {
  const file = findCommand(target);
  try {
    if (file) accessSync(file, constants.X_OK);
    return undefined;
  } catch {
    const fix = msg(
      'config.fix-not-executable',
      'For a script, put its interpreter in "command" and the script in "args". Or use chmod +x.',
    );
    return pathWarning(
      msg('config.not-executable', '{command} is not executable.', { command: quoteMasked(target.command) }),
      fix,
    );
  }
}

function commandProblem(target: CommandTarget, config: LoadedConfig): ConfigProblem | undefined {
  if (isUnexpanded(target.command)) return undefined;
  if (!/^\S*[\\/]\S*$/.test(target.command)) return programProblem(target, config);
  return pathProblem(target.command, target, config) ?? permissionProblem(target);
}

export function commandProblems(target: CommandTarget, config: LoadedConfig): ConfigProblem[] {
  const { command, args, cwd } = target;
  const backslashError = cwd && backslashProblem(cwd);
  if (backslashError) return [backslashError];
  if (cwd && !isUnexpanded(cwd) && !existsSync(cwd)) {
    return [
      pathWarning(
        msg('config.missing-cwd', 'The working folder {cwd} does not exist.', { cwd }),
        msg('config.fix-cwd', 'Correct "cwd".'),
      ),
    ];
  }
  // These run in another file system, so their paths cannot be checked here.
  const hasOwnFileSystem = /(docker|podman|wsl|ssh)(\.exe)?$/.test(command);
  const hasDirectory = args.some((arg) => arg.startsWith('--directory'));
  // The argument after -c or -e is source code, not a path.
  const script = args.findIndex((arg) => /^(-[a-z]?c|\/c|-e)$/i.test(arg)) + 1 || undefined;
  function argumentProblem(arg: string, index: number): ConfigProblem | undefined {
    if (index === script || isUnexpanded(arg)) return undefined;
    if (hasOwnFileSystem) return backslashProblem(arg);
    const isPath = hasDirectory ? args[index - 1] === '--directory' : PATH_ARGUMENT.test(arg);
    return wordProblem(arg, index, target) ?? (isPath ? pathProblem(arg, target, config) : undefined);
  }
  const problems = [
    wordProblem(command, -1, target) ?? launchProblem(target) ?? commandProblem(target, config),
    ...args.map(argumentProblem),
    ...Object.entries(target.env).map(([name, value]) => backslashProblem(value, name)),
    ...dockerProblems(target, process.env),
  ];
  return problems.filter((problem) => problem !== undefined);
}
