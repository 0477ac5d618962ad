import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { Remedy } from './diagnosis.ts';

/** The last three parts of a path, so that it fits on a button. */
export const shortPath = (path: string): string => /(?<=[\\/])[^\\/]+([\\/][^\\/]+){2}$/.exec(path)?.[0] ?? path;

export const commandRemedy = (command: string): Remedy => ({
  label: msg('remedy.command', 'Use {command}', { command: shortPath(command) }),
  change: { kind: 'command', to: command },
});

export const addressRemedy = (kind: 'url' | 'path', address: string): Remedy => ({
  label: msg('remedy.address', 'Connect to {address}', { address }),
  change: { kind, to: address },
});

export const folderRemedy = (folder: string): Remedy => ({
  label: msg('remedy.cwd', 'Start in {folder}', { folder: shortPath(folder) }),
  change: { kind: 'cwd', to: folder },
});

export const variableRemedy = (name: string, to: string): Remedy => ({
  label: msg('remedy.variable', 'Set {name}={value}', { name, value: shortPath(to) }),
  change: { kind: 'variable', name, to },
});

export const NEGOTIATE_REMEDY: Remedy = {
  label: msg('remedy.negotiate', 'Negotiate the revision'),
  change: { kind: 'negotiate' },
};

export const passVariableFix = (name: string): Translatable =>
  msg(
    'diagnosis.no-variable.fix',
    'If `{name}` is an environment variable, pass it: `-e {name}=VALUE`, `--env-file .env`, or “Edit and retry” in the page.',
    { name },
  );

export const TILDE_FIX = msg(
  'diagnosis.tilde.fix',
  'Only a shell turns `~` into your home folder, and no shell is used here. Write the full path.',
);
