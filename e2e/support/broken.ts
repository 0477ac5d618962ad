// Projects and sockets that are broken in the ways in which people's really are.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { tempDir } from './paths.ts';

/** A new folder with these files. One that starts with `#!` is executable. */
export function project(files: Record<string, string>): string {
  const folder = tempDir();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  return folder;
}

export async function listening(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const stop = async () => void server.close().closeAllConnections();
  return { port, host: `127.0.0.1:${port}`, stop };
}

export const answering = (listener: RequestListener) => listening(createServer(listener));
