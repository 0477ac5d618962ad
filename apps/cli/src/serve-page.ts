import { ListenError } from '@mcp-inspect/inspector/loopback/listen';
import type { Sessions } from '@mcp-inspect/inspector/sessions/sessions';
import type { ClientSettings } from '@mcp-inspect/protocol/client-settings';
import { startProxy } from '@mcp-inspect/proxy/proxy';
import { CommandError, cleanUpOnSignal } from './exit.ts';
import { distPath, VERSION } from './installation.ts';
import type { PageOptions } from './options/page.ts';
import { demoTarget } from './options/target.ts';
import { print, remark } from './output/terminal.ts';
import { limitYoungHeap } from './young-heap.ts';

async function openBrowser(link: string): Promise<void> {
  const explain = () => remark('Could not open a browser. Open the link above yourself.', 'dim');
  const { default: open } = await import('open');
  await open(link).then((opener) => opener.on('error', explain), explain);
}

/** Serves the page until a signal ends it. `prepare` adds the sessions that it opens with. */
export async function servePage(
  options: PageOptions & { config?: string },
  settings: ClientSettings,
  prepare: (sessions: Sessions) => unknown,
): Promise<void> {
  const token = process.env.MCP_INSPECT_TOKEN;
  // The browser that we open has no need of it either.
  delete process.env.MCP_INSPECT_TOKEN;
  const proxy = await startProxy({
    port: options.port,
    host: options.host,
    allowedOrigins: options.allowOrigin ?? [],
    token,
    settings,
    version: VERSION,
    pageFolder: distPath('web'),
    viewerFolder: distPath('viewer'),
    demo: demoTarget(),
    configFile: options.config,
  }).catch((error) => {
    throw error instanceof ListenError ? new CommandError(error.message) : error;
  });
  proxy.sessions.findings.mutedByFlag = options.mute ?? [];
  cleanUpOnSignal(proxy.stop);
  try {
    await prepare(proxy.sessions);
  } catch (error) {
    await proxy.stop();
    throw error;
  }
  print(proxy.link);
  remark('mcp-inspect is running at the link above. Ctrl-C stops it.', 'dim');
  limitYoungHeap();
  if (options.open) await openBrowser(proxy.link);
}
