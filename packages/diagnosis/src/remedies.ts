import { msg } from '@mcp-inspect/i18n';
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
