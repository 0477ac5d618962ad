import { type ClientSettings, type Failure, headerValue, type Target, type UrlTarget } from '@mcp-inspect/protocol';
import type { ConnectionState, Facts } from '@mcp-inspect/trace';
import { Session } from '../session.ts';
import { aborted, withTimeout } from '../waiting.ts';

export const USUAL_PATHS = ['/mcp', '/sse'];
const PROBE_TIMEOUT_MS = 8000;

/** Other paths at which the server may answer MCP. */
export function pathsNear(given: string): string[] {
  const basePath = given.replace(/\/(mcp|sse)?\/?$/, '');
  return [...USUAL_PATHS.map((path) => basePath + path), ...USUAL_PATHS];
}

export interface Trial {
  /** Absent if the handshake worked. */
  failure?: Failure;
  connection: ConnectionState;
}

/** Runs a whole handshake in a separate session, so that we suggest only a target that is known to work. */
export async function tryHandshake(
  target: Target,
  settings: ClientSettings,
  signal: AbortSignal,
): Promise<Trial | undefined> {
  const session = new Session(target, settings, () => new Promise(() => {}));
  session.shouldInvestigate = false;
  const trial = session.connect().then((failure) => ({ failure, connection: session.conversation.connection }));
  const result = await withTimeout(Promise.race([trial, aborted(signal)]), PROBE_TIMEOUT_MS);
  await session.close();
  return result ?? undefined;
}

/** The first of these paths on the target's origin that speaks MCP, or else the first that wants credentials. */
export async function findEndpoint(
  { settings }: Session,
  target: UrlTarget,
  paths: string[],
  signal: AbortSignal,
): Promise<Pick<Facts, 'endpoint' | 'guarded' | 'challenge'>> {
  const unique = [...new Set(paths)];
  const trials = await Promise.all(
    unique.map((pathname) => {
      const url = Object.assign(new URL(target.url), { pathname }).href;
      return tryHandshake({ ...target, url, transport: undefined }, settings, signal);
    }),
  );
  const endpoint = unique[trials.findIndex((trial) => trial && (!trial.failure || trial.failure.kind === 'version'))];
  if (endpoint) return { endpoint };
  // A gateway answers 401 at any path, so that does not prove that MCP is there.
  const at = trials.findIndex((trial) => trial?.failure?.status === 401);
  const headers = trials[at]?.connection.attempt.response?.headers ?? [];
  return { guarded: unique[at], challenge: headerValue(headers, 'www-authenticate')?.split(' ')[0] };
}
