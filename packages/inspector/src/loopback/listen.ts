import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

const DEFAULT_PORT = 5173;
const PORTS_TRIED = 1000;
const LOOPBACK = ['127.0.0.1', '::1'];
const NO_IPV6 = ['EADDRNOTAVAIL', 'EAFNOSUPPORT'];

export class ListenError extends Error {}

export interface Listeners {
  servers: Server[];
  port: number;
}

/** Undefined if the port is taken on any of the addresses. */
async function bindAll(addresses: string[], wanted: number): Promise<Listeners | undefined> {
  const bound: Listeners = { servers: [], port: wanted };
  for (const address of addresses) {
    const server = createServer().listen(bound.port, address);
    try {
      await once(server, 'listening');
      bound.servers.push(server);
      bound.port = (server.address() as AddressInfo).port;
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      if (bound.servers.length > 0 && NO_IPV6.includes(code)) continue;
      for (const opened of bound.servers) opened.close();
      // Hyper-V and WSL reserve ports by the hundred, and Windows refuses those with EACCES.
      if (code === 'EADDRINUSE' || (code === 'EACCES' && process.platform === 'win32')) return undefined;
      throw new ListenError(`Cannot listen on ${address}, port ${wanted}: ${message}`);
    }
  }
  return bound;
}

/** A browser may take `localhost` for either address, so a port is ours only if we hold it on both. */
export async function listen({ host, port }: { host?: string; port?: number }): Promise<Listeners> {
  const addresses = host && host !== 'localhost' ? [host] : LOOPBACK;
  for (let attempt = 0; attempt < (port ? 1 : PORTS_TRIED); attempt++) {
    const bound = await bindAll(addresses, port ?? DEFAULT_PORT + attempt);
    if (bound) return bound;
  }
  throw new ListenError(
    port
      ? `Port ${port} is taken. Choose another, or leave --port out.`
      : 'Found no free port. Choose one with --port.',
  );
}
