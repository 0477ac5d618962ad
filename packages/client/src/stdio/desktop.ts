// A host that is started from an icon has neither the terminal's variables nor its folder.
import { delimiter, parse } from 'node:path';
import type { CommandTarget } from '@mcp-inspect/protocol/target';

/** What hosts built on the TypeScript SDK hand on to a server. */
const KEPT =
  process.platform === 'win32'
    ? /^(APPDATA|HOMEDRIVE|HOMEPATH|LOCALAPPDATA|PROCESSOR_ARCHITECTURE|PROGRAMFILES|SYSTEMDRIVE|SYSTEMROOT|TEMP|USERNAME|USERPROFILE)$/i
    : /^(HOME|LOGNAME|SHELL|TERM|USER)$/;

const PATH_NAME = process.platform === 'win32' ? /^PATH$/i : /^PATH$/;

/** Windows gives every program the user's PATH, so there only what a terminal session adds is left out. */
function desktopPath(): string {
  if (process.platform !== 'win32') return '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin';
  const { PATH = '', VIRTUAL_ENV, CONDA_PREFIX } = process.env;
  const isTerminals = (folder: string) =>
    /node_modules|fnm_multishells/.test(folder) ||
    [VIRTUAL_ENV, CONDA_PREFIX].some((prefix) => prefix && folder.startsWith(prefix));
  return PATH.split(delimiter)
    .filter((folder) => !isTerminals(folder))
    .join(delimiter);
}

export function desktopEnvironment(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT.test(name))),
    PATH: desktopPath(),
  };
}

/** The target with the folder that it is really started in. */
export function asStarted(target: CommandTarget): CommandTarget {
  return target.desktop ? { ...target, cwd: parse(process.cwd()).root } : target;
}

export function describeDesktopStart(target: CommandTarget): string {
  const path = Object.keys(target.env).some((name) => PATH_NAME.test(name)) ? 'its own PATH' : `PATH=${desktopPath()}`;
  return `Starting as a desktop host would: in ${asStarted(target).cwd}, with ${path} and few other variables.`;
}
