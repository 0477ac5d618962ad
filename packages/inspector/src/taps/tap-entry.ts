import type { HostId } from '@mcp-inspect/config';
import { writeEntry } from '@mcp-inspect/config';
import { withAbsolutePaths } from '@mcp-inspect/config/node';
import { msg } from '@mcp-inspect/i18n';
import type { CommandTarget, Target, UrlTarget } from '@mcp-inspect/protocol';
import { MASK } from '@mcp-inspect/protocol';
import type { Environment } from '../environment.ts';
import type { TapEntry } from './tap-contract.ts';

const SUGGESTED_PORT = 5180;

function commandEntry(
  environment: Environment,
  host: HostId,
  name: string,
  { command, args, env, cwd }: CommandTarget,
): TapEntry {
  const { program, variables, stateFolder } = environment;
  // A host passes on few variables, and the tap must use the same state folder as this page.
  const isMoved = variables.MCP_INSPECT_HOME || variables.XDG_DATA_HOME;
  return writeEntry(host, name, {
    command: program.node,
    args: [program.script, 'tap', ...(cwd ? ['--cwd', cwd] : []), '--', command, ...args],
    env: isMoved ? { ...env, MCP_INSPECT_HOME: stateFolder.path() } : env,
  });
}

function urlEntry({ program }: Environment, host: HostId, name: string, target: UrlTarget): TapEntry {
  const { pathname, port: taken } = new URL(target.url);
  const port = SUGGESTED_PORT + Number(taken === String(SUGGESTED_PORT));
  const transport = target.transport ?? (/\/sse\/?$/.test(pathname) ? 'sse' : 'http');
  return {
    ...writeEntry(host, name, { url: `http://localhost:${port}${pathname}`, headers: target.headers, transport }),
    argv: [program.node, program.script, 'tap', '--listen', String(port), '--', target.url],
  };
}

/** A host has its own PATH and folder, so the entry names this Node and this copy of mcp-inspect by absolute paths. */
export function tapEntry(environment: Environment, host: HostId, name: string, given: Target): TapEntry {
  const target = withAbsolutePaths(given);
  const entry =
    'url' in target ? urlEntry(environment, host, name, target) : commandEntry(environment, host, name, target);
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
