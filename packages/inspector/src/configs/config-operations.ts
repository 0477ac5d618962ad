import {
  type ConfigLocation,
  findConfigFiles,
  loadConfig,
  loadText,
  locateConfig,
  needsFolder,
  pickServer,
  resolveServer,
  withAbsolutePaths,
} from '@mcp-inspect/config/node';
import type { Target } from '@mcp-inspect/protocol';
import * as v from 'valibot';
import type { Inspector } from '../inspector.ts';
import { flag, optionalFlag, optionalText, text, textMap } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { listConfig } from './listing.ts';
import { maskSecretsOnly } from './plain-values.ts';

const listFiles = (locations: ConfigLocation[]) =>
  locations
    .map((location) => listConfig(() => loadConfig(location), location))
    .filter(({ servers, failure }) => servers.length > 0 || failure);

const givenText = { text, fileName: optionalText };
const configSource = v.union([v.object({ file: text }), v.object(givenText)]);

export const configOperations = {
  /** Only files that have a server or a fault. `named` is the one on the command line. */
  configs: operation({}, ({ options: { configFile, environment } }: Inspector) => {
    const named = configFile ? [locateConfig(configFile)] : [];
    const found = findConfigFiles(environment.cwd).filter(({ path }) => path !== named[0]?.path);
    return {
      named: listFiles(named),
      project: listFiles(found.filter(({ isUserFile }) => !isUserFile)),
      user: listFiles(found.filter(({ isUserFile }) => isUserFile)),
    };
  }),

  readPasted: operation(givenText, (_: Inspector, given) =>
    listConfig(() => loadText(given), undefined, given.fileName),
  ),

  connectConfigured: operation(
    { source: configSource, name: text, values: textMap, desktop: optionalFlag },
    ({ sessions }: Inspector, { source, name, values, desktop }) => {
      const config = 'file' in source ? loadConfig(locateConfig(source.file)) : loadText(source);
      const target = resolveServer(config, pickServer(config, name), values);
      return { session: sessions.start('url' in target ? target : { ...target, desktop }).id };
    },
  ),

  /** With absolute paths, its folder and the transport that was detected. Secrets are masked unless asked for. */
  portableTarget: operation({ session: text, withSecrets: optionalFlag }, ({ sessions, options }: Inspector, given) => {
    const live = sessions.live(given.session);
    const own = live.client.target;
    const target: Target =
      'url' in own
        ? { ...own, transport: live.state().overview.transport === 'sse' ? 'sse' : own.transport }
        : withAbsolutePaths({ ...own, cwd: own.cwd ?? options.environment.cwd });
    return { target: given.withSecrets ? target : maskSecretsOnly(target), needsFolder: needsFolder(own) };
  }),

  restartAs: operation({ session: text, desktop: flag }, ({ sessions }: Inspector, { session, desktop }) => {
    const live = sessions.live(session);
    if (!('url' in live.client.target)) live.client.target = { ...live.client.target, desktop };
    void live.connect();
  }),
};
