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
  /** Lists the config files that have a server or cannot be read. `named` is the file given on the command line. */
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

  /**
   * The session's target with absolute paths, its working folder and the detected transport. Masked unless
   * `withSecrets` is set.
   */
  portableTarget: operation({ session: text, withSecrets: optionalFlag }, ({ sessions, options }: Inspector, given) => {
    const live = sessions.live(given.session);
    const original = live.client.target;
    const target: Target =
      'url' in original
        ? { ...original, transport: live.state().overview.transport === 'sse' ? 'sse' : original.transport }
        : withAbsolutePaths({ ...original, cwd: original.cwd ?? options.environment.cwd });
    return { target: given.withSecrets ? target : maskSecretsOnly(target), needsFolder: needsFolder(original) };
  }),

  restartAs: operation({ session: text, desktop: flag }, ({ sessions }: Inspector, { session, desktop }) => {
    const live = sessions.live(session);
    if (!('url' in live.client.target)) live.client.target = { ...live.client.target, desktop };
    void live.connect();
  }),
};
