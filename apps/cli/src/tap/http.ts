import { Guard } from '@mcp-inspect/inspector/loopback/guard';
import { listen } from '@mcp-inspect/inspector/loopback/listen';
import type { UrlTarget } from '@mcp-inspect/protocol/target';
import { HttpTap } from '@mcp-inspect/tap/http/http-tap';
import { cleanUpOnSignal } from '../exit.ts';
import { print, remark } from '../output/terminal.ts';
import { TapRecording } from './tap-recording.ts';

/** Listens until a signal ends it. */
export async function tapUrl(target: UrlTarget, wanted: number, allowedOrigins: string[]): Promise<void> {
  const { servers, port } = await listen({ port: wanted }, '--listen');
  const guard = new Guard({ allowedOrigins });
  const recording = new TapRecording(target);
  // A browser always names its origin. A host is no browser, and names none.
  const tap = new HttpTap(target, recording.tapSession, (headers) =>
    headers.origin === undefined ? guard.checkHost(headers) : guard.checkSocket(headers),
  );
  for (const server of servers) server.on('request', tap.handle);
  cleanUpOnSignal(async () => {
    tap.end();
    recording.end();
  });
  const address = `http://localhost:${port}${new URL(target.url).pathname}`;
  await recording.announce(address);
  print(address);
  remark(
    "Give the host the address above in place of the server's, and run mcp-inspect to watch. Ctrl-C stops it.",
    'dim',
  );
}
