import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { platform } from 'node:os';
import { msg, UserError } from '@mcp-inspect/i18n';

const DEFAULT_PORT = 5173;
const PORTS_TRIED = 1000;
const LOOPBACK = ['127.0.0.1', '::1'];
const NO_IPV6 = ['EADDRNOTAVAIL', 'EAFNOSUPPORT'];

export interface Listeners {
  servers: Server[];
  port: number;
}

interface ListenOptions {
  host?: string;
  port?: number;
  /** If `port` is not set, the search for a free port starts at `from` and skips `except`. */
  from?: number;
  except?: number;
}

/** Undefined if the port is taken on any of the addresses. */
async function bindAll(addresses: string[], requestedPort: number): Promise<Listeners | undefined> {
  const bound: Listeners = { servers: [], port: requestedPort };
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
      // Hyper-V and WSL reserve large port ranges, and Windows refuses those ports with EACCES.
      if (code === 'EADDRINUSE' || (code === 'EACCES' && platform() === 'win32')) return undefined;
      throw new UserError(
        msg('listen.failed', 'Cannot listen on {address}, port {port}: {message}', {
          address,
          port: String(requestedPort),
          message,
        }),
      );
    }
  }
  return bound;
}

/** Binds IPv4 and IPv6, because a browser may resolve `localhost` to either. `flag` is named in errors. */
export async function listen(
  { host, port, from = DEFAULT_PORT, except }: ListenOptions,
  flag = '--port',
): Promise<Listeners> {
  const addresses = host && host !== 'localhost' ? [host] : LOOPBACK;
  for (let attempt = 0; attempt < (port ? 1 : PORTS_TRIED); attempt++) {
    const bound = from + attempt !== except && (await bindAll(addresses, port ?? from + attempt));
    if (bound) return bound;
  }
  throw new UserError(
    port
      ? msg('listen.port-taken', 'Port {port} is taken. Choose another with {flag}.', { port: String(port), flag })
      : msg('listen.no-free-port', 'Found no free port. Choose one with {flag}.', { flag }),
  );
}
