import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { startProcess, whenReady } from './process.ts';
import { targets } from './targets.ts';

/** A port for the webhook receiver. The server must be told to trust it before the receiver starts. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export const trusting = (port: number): string[] => [...targets.events, '--trust', `http://127.0.0.1:${port}`];

/** The official SDK's Events server over Streamable HTTP. */
export async function startEventsOverHttp(argv: readonly string[] = targets.events) {
  const running = startProcess([...argv, '--http']);
  const [, url = ''] = await whenReady(running, 'stderr', /Listening on (http:\/\/127\.0\.0\.1:\d+\/mcp)\n/);
  return { ...running, url };
}
