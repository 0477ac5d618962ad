import { type Running, startProcess, whenReady } from './process.ts';
import { targets } from './targets.ts';

export interface HttpServer extends Running {
  url: string;
}

const LOOPBACK_ONLY = new URL('loopback-only.mjs', import.meta.url).href;

/** server-everything on a free loopback port, over Streamable HTTP or the older HTTP+SSE. */
export async function startEverything(transport: 'http' | 'sse'): Promise<HttpServer> {
  const [mode, path] = transport === 'http' ? (['streamableHttp', 'mcp'] as const) : (['sse', 'sse'] as const);
  const argv = [...targets.everything.toSpliced(1, 0, '--import', LOOPBACK_ONLY), mode];
  const running = startProcess(argv, { env: { PORT: '0' } });
  const [, base] = await whenReady(running, 'stderr', /Bound to (\S+\/)\n/);
  return { ...running, url: `${base}${path}` };
}

/** The demo on a free loopback port. Pass `targets.modernDemo` for 2026-07-28 only. */
export async function startHttpDemo(demo: readonly string[] = targets.demo): Promise<HttpServer> {
  const running = startProcess([...demo, '--http', '0']);
  const [url] = await whenReady(running, 'stderr', /http:\S+\/mcp/);
  return { ...running, url };
}
