import type { HostId } from '@mcp-inspect/config';
import { writeEntry } from '@mcp-inspect/config';
import { withAbsolutePaths } from '@mcp-inspect/config/node';
import { msg } from '@mcp-inspect/i18n';
import type { CommandTarget, Target, UrlTarget } from '@mcp-inspect/protocol';
import { MASK, MODERN_REVISION, maskUrl } from '@mcp-inspect/protocol';
import type { Environment } from '../environment.ts';
import { listen } from '../loopback/listen.ts';
import type { RunningTap, TapEntry } from './tap-contract.ts';

const SUGGESTED_PORT = 5180;

/** The tap must use the same state folder as this page, but a host does not inherit our environment variables. */
const stateVariable = ({ variables, stateFolder }: Environment): Record<string, string> =>
  variables.MCP_INSPECT_HOME || variables.XDG_DATA_HOME ? { MCP_INSPECT_HOME: stateFolder.path() } : {};

/** The port of a running tap for this URL, so that the config entry keeps working. Otherwise a free port. */
async function choosePort({ url }: UrlTarget, running: RunningTap[]): Promise<number> {
  const own = running.find(({ target, address }) => address && 'url' in target && target.url === maskUrl(url));
  if (own?.address && URL.canParse(own.address)) return Number(new URL(own.address).port);
  // Skip the server's own port: it looks free if the server has not started yet.
  const { servers, port } = await listen({ from: SUGGESTED_PORT, except: Number(new URL(url).port) }, '--listen');
  await Promise.all(servers.map((server) => new Promise((closed) => server.close(closed))));
  return port;
}

function commandEntry(
  environment: Environment,
  host: HostId,
  name: string,
  { command, args, env, cwd, protocol }: CommandTarget & Pick<Target, 'protocol'>,
  watch: boolean,
): TapEntry {
  const { program } = environment;
  const watching = watch ? ['--watch', ...(protocol === MODERN_REVISION ? ['--protocol', protocol] : [])] : [];
  return writeEntry(host, name, {
    command: program.node,
    args: [program.script, 'tap', ...watching, ...(cwd ? ['--cwd', cwd] : []), '--', command, ...args],
    env: { ...env, ...stateVariable(environment) },
  });
}

function urlEntry(environment: Environment, host: HostId, name: string, target: UrlTarget, port: number): TapEntry {
  const { program } = environment;
  const { pathname } = new URL(target.url);
  const transport = target.transport ?? (/\/sse\/?$/.test(pathname) ? 'sse' : 'http');
  return {
    ...writeEntry(host, name, { url: `http://localhost:${port}${pathname}`, headers: target.headers, transport }),
    argv: [program.node, program.script, 'tap', '--listen', String(port), '--', target.url],
    env: stateVariable(environment),
  };
}

/** A host has its own PATH and folder, so the entry names this Node and this copy of mcp-inspect by absolute paths. */
export async function tapEntry(
  environment: Environment,
  { host, name, target: given, watch = false }: { host: HostId; name: string; target: Target; watch?: boolean },
  running: RunningTap[],
): Promise<TapEntry> {
  const target = withAbsolutePaths(given);
  const entry =
    'url' in target
      ? urlEntry(environment, host, name, target, await choosePort(target, running))
      : commandEntry(environment, host, name, target, watch);
  if (JSON.stringify(target).includes(MASK))
    entry.notes.push(msg('tap-entry.replace-masks', 'Replace each {mask} with the real value.', { mask: MASK }));
  if (/[\\/]_npx[\\/]/.test(environment.program.script)) {
    entry.notes.push(
      msg(
        'tap-entry.npx-cache',
        'This copy of mcp-inspect is in the npx cache. The entry will stop working if that cache is cleared.',
      ),
    );
  }
  return entry;
}
