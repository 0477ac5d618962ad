import {
  describeConfigError,
  loadConfig,
  locateConfig,
  pickServer,
  resolveServer,
  type Values,
} from '@mcp-inspect/config/node';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { Target } from '@mcp-inspect/protocol';
import { CommandError } from '../exit.ts';
import { printStderr } from '../output/terminal.ts';

export { readEnvFile } from '@mcp-inspect/config/node';

/** Turns an error in reading a config file into a CommandError. */
export function withConfigErrors<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new CommandError(translate(describeConfigError(error, file)));
  }
}

export function configuredTarget(file: string, name: string | undefined, values: Values): Target {
  return withConfigErrors(file, () => {
    const config = loadConfig(locateConfig(file));
    const server = pickServer(config, name);
    const helper = server.entry?.helper;
    if (helper) printStderr(t('The command in "{helper}" is not run. Give its headers with -H.', { helper }), 'yellow');
    return resolveServer(config, server, values);
  });
}

export const configHasServers = (file: string): boolean =>
  withConfigErrors(file, () => loadConfig(locateConfig(file))).servers.length > 0;
