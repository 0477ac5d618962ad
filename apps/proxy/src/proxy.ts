import { randomBytes } from 'node:crypto';
import { createHandlers } from '@mcp-inspect/inspector/api';
import { callsVersions } from '@mcp-inspect/inspector/calls/calls-handlers';
import { Guard, type GuardOptions } from '@mcp-inspect/inspector/loopback/guard';
import { listen } from '@mcp-inspect/inspector/loopback/listen';
import { Sessions } from '@mcp-inspect/inspector/sessions/sessions';
import { Taps } from '@mcp-inspect/inspector/taps/taps';
import type { ClientSettings } from '@mcp-inspect/protocol/client-settings';
import type { Target } from '@mcp-inspect/protocol/target';
import { createPageApp } from './page.ts';
import { PageSockets } from './page-sockets.ts';

export interface ProxyOptions extends GuardOptions {
  port?: number;
  /** Random unless given. */
  token?: string;
  version: string;
  pageFolder: string;
  viewerFolder: string;
  demo: Target;
  /** The connect screen lists its servers first. */
  configFile?: string;
  settings: ClientSettings;
}

export interface RunningProxy {
  /** The page's address, with the token in its fragment. */
  link: string;
  sessions: Sessions;
  stop(): Promise<void>;
}

function hostInLink(host: string | undefined): string {
  if (!host || ['0.0.0.0', '::'].includes(host)) return 'localhost';
  return host.includes(':') ? `[${host}]` : host;
}

/** Serves the page and its socket on one port. */
export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const token = options.token || randomBytes(24).toString('base64url');
  const guard = new Guard(options);
  const sessions = new Sessions(options.settings, (urgency) => sockets.changed(urgency));
  const taps = new Taps(sessions);
  const about = { version: options.version, cwd: process.cwd(), platform: process.platform, callsVersions };
  const sockets: PageSockets = new PageSockets({
    guard,
    token,
    handlers: createHandlers(sessions, taps, options.demo, options, options.configFile),
    state: () => ({
      ...about,
      taps: taps.running,
      sessions: sessions.all().map(sessions.findings.withSummary).map(taps.withTap),
    }),
    pagesChanged: taps.pagesChanged,
    flush() {
      for (const session of sessions.all()) session.flush();
    },
  });

  const app = createPageApp(guard, options.pageFolder);
  const { servers, port } = await listen(options);
  for (const server of servers) server.on('request', app).on('upgrade', sockets.upgrade);

  return {
    link: `http://${hostInLink(options.host)}:${port}/#token=${encodeURIComponent(token)}`,
    sessions,
    async stop() {
      sockets.close();
      taps.stop();
      for (const server of servers) server.close().closeAllConnections();
      await sessions.closeAll();
    },
  };
}
