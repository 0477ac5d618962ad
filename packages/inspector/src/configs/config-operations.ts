import { readConfig } from '@mcp-inspect/config';
import {
  type ConfigLocation,
  findConfigFiles,
  loadConfig,
  locateConfig,
  pickServer,
  resolveServer,
  withAbsolutePaths,
} from '@mcp-inspect/config/node';
import type { Target } from '@mcp-inspect/protocol';
import { maskTarget } from '@mcp-inspect/protocol';
import * as v from 'valibot';
import type { Inspector } from '../inspector.ts';
import { flag, optionalFlag, text, textMap } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { listConfig } from './listing.ts';

const listFiles = (locations: ConfigLocation[]) =>
  locations
    .map((location) => listConfig(() => loadConfig(location), location))
    .filter(({ servers, failure }) => servers.length > 0 || failure);

const configSource = v.union([v.object({ file: text }), v.object({ text })]);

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

  readPasted: operation({ text }, (_: Inspector, { text }) => listConfig(() => readConfig(text))),

  connectConfigured: operation(
    { source: configSource, name: text, values: textMap, desktop: optionalFlag },
    ({ sessions }: Inspector, { source, name, values, desktop }) => {
      const config = 'file' in source ? loadConfig(locateConfig(source.file)) : readConfig(source.text);
      const target = resolveServer(config, pickServer(config, name), values);
      return { session: sessions.start('url' in target ? target : { ...target, desktop }).id };
    },
  ),

  /** Masked, with absolute paths and the transport that was detected. */
  portableTarget: operation({ session: text }, ({ sessions }: Inspector, { session }): Target => {
    const live = sessions.live(session);
    const target = maskTarget(withAbsolutePaths(live.client.target));
    return 'url' in target && live.state().overview.transport === 'sse' ? { ...target, transport: 'sse' } : target;
  }),

  restartAs: operation({ session: text, desktop: flag }, ({ sessions }: Inspector, { session, desktop }) => {
    const live = sessions.live(session);
    if (!('url' in live.client.target)) live.client.target = { ...live.client.target, desktop };
    void live.connect();
  }),
};
