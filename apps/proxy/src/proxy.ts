import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Inspector } from '@mcp-inspect/inspector';
import { Guard, type GuardOptions, listen } from '@mcp-inspect/inspector';
import { type LanguageOptions, PageLanguage } from './page-language.ts';
import { PageSockets } from './page-sockets.ts';

export interface ProxyOptions extends GuardOptions, LanguageOptions {
  port?: number;
  /** Random unless given. */
  token?: string;
  pageFolder: string;
}

export interface RunningProxy {
  /** The page's address, with the token in its fragment. */
  link: string;
  hasOpenPage(): boolean;
  stop(): void;
}

function hostInLink(host: string | undefined): string {
  if (!host || ['0.0.0.0', '::'].includes(host)) return 'localhost';
  return host.includes(':') ? `[${host}]` : host;
}

/** Serves the page and its socket on one port. */
export async function startProxy(inspector: Inspector, options: ProxyOptions): Promise<RunningProxy> {
  const token = options.token || randomBytes(24).toString('base64url');
  const guard = new Guard(options);
  const sockets = new PageSockets({ guard, token, inspector });
  inspector.onChange = sockets.changed;

  const { servers, port } = await listen(options);
  // Express loads once the caller has shown the link, while the browser gets ready to ask for the page.
  const app = setImmediate()
    .then(() => import('./app.ts'))
    .then(({ createApp }) => createApp(guard, inspector, options.pageFolder, new PageLanguage(options)));
  for (const server of servers) {
    server.on('request', async (request, response) => (await app)(request, response));
    server.on('upgrade', sockets.upgrade);
  }

  return {
    link: `http://${hostInLink(options.host)}:${port}/#token=${encodeURIComponent(token)}`,
    hasOpenPage: () => sockets.hasOpenPage,
    stop() {
      sockets.close();
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}
