import { t, translate } from '@mcp-inspect/i18n/translate';
import { Guard, listen } from '@mcp-inspect/inspector';
import type { UrlTarget } from '@mcp-inspect/protocol';
import { HttpTap } from '@mcp-inspect/tap';
import { cleanUpOnSignal } from '../exit.ts';
import { print, printStderr } from '../output/terminal.ts';
import { TapRecording } from './tap-recording.ts';

/** Runs an HTTP tap until a signal ends the process. */
export async function tapUrl(
  target: UrlTarget,
  requestedPort: number,
  allowedOrigins: string[],
  trace?: string,
): Promise<void> {
  const { servers, port } = await listen({ port: requestedPort }, '--listen');
  const guard = new Guard({ allowedOrigins });
  const recording = new TapRecording(target, trace);
  // Browsers always send Origin. MCP hosts do not, so only their Host header is checked.
  const tap = new HttpTap(target, recording.tapSession, (headers) => {
    const refusal = headers.origin === undefined ? guard.checkHost(headers) : guard.checkSocket(headers);
    return refusal && translate(refusal);
  });
  for (const server of servers) server.on('request', tap.handle);
  cleanUpOnSignal(async () => {
    tap.end();
    recording.end();
  });
  const address = `http://localhost:${port}${new URL(target.url).pathname}`;
  await recording.announce(address);
  print(address);
  printStderr(
    t("Give the host the address above in place of the server's, and run mcp-inspect to watch. Ctrl-C stops it."),
    'dim',
  );
}
