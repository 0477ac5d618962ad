import { deepQueue } from '@mcp-inspect/checks';
import { t } from '@mcp-inspect/i18n/translate';
import { Inspector, type ModelsOptions } from '@mcp-inspect/inspector';
import type { ClientSettings } from '@mcp-inspect/protocol';
import { type RunningProxy, startProxy } from '@mcp-inspect/proxy';
import { environment } from './environment.ts';
import { cleanUpOnSignal } from './exit.ts';
import { limitHeapGrowth } from './heap-limits.ts';
import { distPath } from './installation.ts';
import { givenLanguage } from './language/choose.ts';
import { openBrowser } from './open-browser.ts';
import type { PageOptions } from './options/page.ts';
import { demoTarget } from './options/target.ts';
import { print, printStderr } from './output/terminal.ts';
import { SessionHost } from './session/session-host.ts';

/** About how long a browser takes to show the page. */
const PAGE_LOAD_MS = 1000;

export type PageSettings = Omit<PageOptions, 'open'> & { config?: string; models?: ModelsOptions };
type Prepare = (inspector: Inspector) => unknown;

export interface RunningPage {
  inspector: Inspector;
  proxy: RunningProxy;
  host: SessionHost;
  stop(): Promise<void>;
}

/** Serves the page, and its sessions to terminals, until a signal ends the process. `prepare` adds the first sessions. */
export async function startPage(
  options: PageSettings,
  settings: ClientSettings,
  prepare: Prepare,
): Promise<RunningPage> {
  const token = process.env.MCP_INSPECT_TOKEN;
  // Keep the token out of the environment of the browser and of servers.
  delete process.env.MCP_INSPECT_TOKEN;
  const { port, allowOrigin: allowedOrigins = [], config: configFile, mute: muted, models } = options;
  const inspector = new Inspector({
    environment,
    settings: { ...settings, apps: true },
    muted,
    configFile,
    models,
    demo: demoTarget(),
  });
  const proxy = await startProxy(inspector, {
    port,
    host: options.host,
    allowedOrigins,
    token,
    pageFolder: distPath('web'),
    localesFolder: environment.localesFolder,
    language: givenLanguage,
  });
  const host = new SessionHost(inspector, proxy.link);
  const stop = async () => {
    proxy.stop();
    await inspector.close();
    await host.close();
  };
  cleanUpOnSignal(stop);
  try {
    await host.listen();
    await prepare(inspector);
  } catch (error) {
    await stop();
    throw error;
  }
  limitHeapGrowth();
  return { inspector, proxy, host, stop };
}

/** As `startPage`, in the foreground. */
export async function servePage(
  options: PageSettings & PageOptions,
  settings: ClientSettings,
  prepare: Prepare,
): Promise<void> {
  deepQueue.pause(PAGE_LOAD_MS);
  const { inspector, proxy } = await startPage(options, settings, prepare);
  print(proxy.link);
  printStderr(t('mcp-inspect is running at the link above. Ctrl-C stops it.'), 'dim');
  const name = inspector.sessions.all()[0]?.state().live?.name;
  if (name)
    printStderr(t('In another terminal, add --session {name} to a command to use this server.', { name }), 'dim');
  if (options.open) await openBrowser(proxy.link);
}
