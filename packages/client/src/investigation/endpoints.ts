import type { ClientSettings, UrlTarget } from '@mcp-inspect/protocol';
import { Session } from '../session.ts';
import { aborted, withTimeout } from '../waiting.ts';

export const USUAL_PATHS = ['/mcp', '/sse'];
const PROBE_TIMEOUT_MS = 8000;

/** Other paths at which the server may answer MCP. */
export function pathsNear(given: string): string[] {
  const below = given.replace(/\/(mcp|sse)?\/?$/, '');
  return [...USUAL_PATHS.map((path) => below + path), ...USUAL_PATHS];
}

/** Runs a whole handshake, so that a suggested path is known to work. */
async function speaksMcp(target: UrlTarget, settings: ClientSettings, signal: AbortSignal): Promise<boolean> {
  const session = new Session(target, settings, () => new Promise(() => {}));
  session.investigates = false;
  const answers = session.connect().then((failure) => !failure || failure.status === 401 || failure.kind === 'version');
  const result = await withTimeout(Promise.race([answers, aborted(signal)]), PROBE_TIMEOUT_MS);
  await session.close();
  return result ?? false;
}

/** The first of these paths on the target's origin that speaks MCP. */
export async function findEndpoint(
  { settings }: Session,
  target: UrlTarget,
  paths: string[],
  signal: AbortSignal,
): Promise<string | undefined> {
  const unique = [...new Set(paths)];
  const answers = await Promise.all(
    unique.map((pathname) => {
      const url = Object.assign(new URL(target.url), { pathname }).href;
      return speaksMcp({ ...target, url, transport: undefined }, settings, signal);
    }),
  );
  return unique[answers.indexOf(true)];
}
