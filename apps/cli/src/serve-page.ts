import { t } from '@mcp-inspect/i18n/translate';
import { Inspector, type ModelsOptions } from '@mcp-inspect/inspector';
import type { ClientSettings } from '@mcp-inspect/protocol';
import { startProxy } from '@mcp-inspect/proxy';
import { environment } from './environment.ts';
import { cleanUpOnSignal } from './exit.ts';
import { distPath } from './installation.ts';
import { givenLanguage } from './language/choose.ts';
import type { PageOptions } from './options/page.ts';
import { demoTarget } from './options/target.ts';
import { print, printStderr } from './output/terminal.ts';
import { limitYoungHeap } from './young-heap.ts';

async function openBrowser(link: string): Promise<void> {
  const explain = () => printStderr(t('Could not open a browser. Open the link above yourself.'), 'dim');
  const { default: open } = await import('open');
  await open(link).then((opener) => opener.on('error', explain), explain);
}

/** Serves the page until a signal ends the process. `prepare` adds the initial sessions. */
export async function servePage(
  options: PageOptions & { config?: string; models?: ModelsOptions },
  settings: ClientSettings,
  prepare: (inspector: Inspector) => unknown,
): Promise<void> {
  const token = process.env.MCP_INSPECT_TOKEN;
  // Keep the token out of the environment of the browser and of servers.
  delete process.env.MCP_INSPECT_TOKEN;
  const { port, host, allowOrigin: allowedOrigins = [], config: configFile, mute: muted, models } = options;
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
    host,
    allowedOrigins,
    token,
    pageFolder: distPath('web'),
    localesFolder: environment.localesFolder,
    language: givenLanguage,
  });
  const stop = () => {
    proxy.stop();
    return inspector.close();
  };
  cleanUpOnSignal(stop);
  try {
    await prepare(inspector);
  } catch (error) {
    await stop();
    throw error;
  }
  print(proxy.link);
  printStderr(t('mcp-inspect is running at the link above. Ctrl-C stops it.'), 'dim');
  limitYoungHeap();
  if (options.open) await openBrowser(proxy.link);
}
