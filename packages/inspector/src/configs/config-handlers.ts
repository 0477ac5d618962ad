import { readConfig } from '@mcp-inspect/config/config';
import { withAbsolutePaths } from '@mcp-inspect/config/node/absolute-paths';
import { loadConfig, pickServer } from '@mcp-inspect/config/node/load';
import { type ConfigPlace, findConfigPlaces, placeOf } from '@mcp-inspect/config/node/places';
import { resolveServer } from '@mcp-inspect/config/node/resolve';
import { maskTarget } from '@mcp-inspect/protocol/mask';
import type { Handlers } from '../api.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { ConfigActions, SessionConfigActions } from './config-contract.ts';
import { listConfig } from './listing.ts';

const listFiles = (places: ConfigPlace[]) =>
  places
    .map((place) => listConfig(() => loadConfig(place), place))
    .filter(({ servers, failure }) => servers.length > 0 || failure);

export function configHandlers(
  sessions: Sessions,
  namedFile?: string,
): Pick<Handlers, keyof (ConfigActions & SessionConfigActions)> {
  return {
    configs() {
      const named = namedFile ? [placeOf(namedFile)] : [];
      const found = findConfigPlaces(process.cwd()).filter(({ path }) => path !== named[0]?.path);
      return {
        named: listFiles(named),
        project: listFiles(found.filter(({ isUsers }) => !isUsers)),
        user: listFiles(found.filter(({ isUsers }) => isUsers)),
      };
    },

    readPasted: ({ text }) => listConfig(() => readConfig(text)),

    connectConfigured({ source, name, values, desktop }) {
      const config = 'file' in source ? loadConfig(placeOf(source.file)) : readConfig(source.text);
      const target = resolveServer(config, pickServer(config, name), values);
      return { session: sessions.start('url' in target ? target : { ...target, desktop }).id };
    },

    portableTarget({ session }) {
      const live = sessions.live(session);
      const target = maskTarget(withAbsolutePaths(live.client.target));
      return 'url' in target && live.state().overview.transport === 'sse' ? { ...target, transport: 'sse' } : target;
    },

    openAgain: ({ session }) => ({ session: sessions.start(sessions.live(session).client.target).id }),

    restartAs({ session, desktop }) {
      const live = sessions.live(session);
      if (!('url' in live.client.target)) live.client.target = { ...live.client.target, desktop };
      void live.connect();
    },
  };
}
