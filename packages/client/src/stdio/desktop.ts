// A desktop host is not started from a terminal, so it lacks the terminal's variables and working folder.

import { homedir } from 'node:os';
import { delimiter, dirname, join, parse, sep } from 'node:path';
import type { Translatable } from '@mcp-inspect/i18n';
import { msg } from '@mcp-inspect/i18n';
import type { CommandTarget } from '@mcp-inspect/protocol';

/** The variables that hosts built on the TypeScript SDK pass to a server. */
const INHERITED =
  process.platform === 'win32'
    ? /^(APPDATA|HOMEDRIVE|HOMEPATH|LOCALAPPDATA|PROCESSOR_ARCHITECTURE|PROGRAMFILES|SYSTEMDRIVE|SYSTEMROOT|TEMP|USERNAME|USERPROFILE)$/i
    : /^(HOME|LOGNAME|SHELL|TERM|USER)$/;

const PATH_NAME = process.platform === 'win32' ? /^PATH$/i : /^PATH$/;

/** Claude Desktop's logs show these folders in its PATH on some machines, but not on others. */
const optionalPathFolders = () =>
  process.platform === 'win32' ? [] : ['/opt/homebrew/bin', join(homedir(), '.local/bin')];

/** Windows ignores case and the kind of slash. The last separator tells `.venv` from `.venv2`. */
const comparable = (folder: string) => join(folder, sep).toLowerCase();

/** On Windows every program gets the user's PATH, so only the folders that a terminal session adds are removed. */
function desktopPath(): string {
  if (process.platform !== 'win32')
    return ['/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin', ...optionalPathFolders()].join(':');
  const { PATH = '', VIRTUAL_ENV, CONDA_PREFIX } = process.env;
  const isFromTerminal = (folder: string) =>
    /node_modules|fnm_multishells/.test(folder) ||
    [VIRTUAL_ENV, CONDA_PREFIX].some((prefix) => prefix && comparable(folder).startsWith(comparable(prefix)));
  return PATH.split(delimiter)
    .filter((folder) => !isFromTerminal(folder))
    .join(delimiter);
}

export function desktopEnvironment(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    PATH: desktopPath(),
  };
}

/** Returns the target with the working folder that is really used. A desktop start uses the root folder. */
export function withEffectiveCwd(target: CommandTarget): CommandTarget {
  return target.desktop ? { ...target, cwd: parse(process.cwd()).root } : target;
}

/** A hint for a program that a desktop host finds only on some machines. */
export function describeVaryingPath(program: string | undefined): Translatable | undefined {
  if (!program || !optionalPathFolders().includes(dirname(program))) return undefined;
  return msg(
    'launch.desktop-path-varies',
    'The command was found in {folder}. The PATH of a desktop host varies by machine, and may lack that folder.',
    { folder: dirname(program) },
  );
}

export function describeDesktopStart(target: CommandTarget): Translatable {
  const cwd = String(withEffectiveCwd(target).cwd);
  return Object.keys(target.env).some((name) => PATH_NAME.test(name))
    ? msg(
        'launch.desktop-own-path',
        'Starting as a desktop host would: in {cwd}, with its own PATH and few other variables.',
        { cwd },
      )
    : msg('launch.desktop', 'Starting as a desktop host would: in {cwd}, with PATH={path} and few other variables.', {
        cwd,
        path: desktopPath(),
      });
}
