import { realpathSync } from 'node:fs';
import type { HostId } from '@mcp-inspect/config/hosts';
import { withAbsolutePaths } from '@mcp-inspect/config/node/absolute-paths';
import { writeEntry } from '@mcp-inspect/config/write-entry';
import { MASK } from '@mcp-inspect/protocol/mask';
import type { CommandTarget, Target, UrlTarget } from '@mcp-inspect/protocol/target';
import { statePath } from '../state/home.ts';
import type { TapEntry } from './tap-contract.ts';

const SUGGESTED_PORT = 5180;

/** A host has its own PATH and folder, so it gets this very Node and this very copy of mcp-inspect. */
const ownScript = () => realpathSync(process.argv[1] as string);

function commandEntry(host: HostId, name: string, { command, args, env, cwd }: CommandTarget): TapEntry {
  // A host hands on few variables, and the tap must find the state folder that this page reads.
  const isMoved = process.env.MCP_INSPECT_HOME || process.env.XDG_DATA_HOME;
  return writeEntry(host, name, {
    command: process.execPath,
    args: [ownScript(), 'tap', ...(cwd ? ['--cwd', cwd] : []), '--', command, ...args],
    env: isMoved ? { ...env, MCP_INSPECT_HOME: statePath() } : env,
  });
}

function urlEntry(host: HostId, name: string, target: UrlTarget): TapEntry {
  const { pathname, port: taken } = new URL(target.url);
  const port = SUGGESTED_PORT + Number(taken === String(SUGGESTED_PORT));
  const transport = target.transport ?? (/\/sse\/?$/.test(pathname) ? 'sse' : 'http');
  return {
    ...writeEntry(host, name, { url: `http://localhost:${port}${pathname}`, headers: target.headers, transport }),
    argv: [process.execPath, ownScript(), 'tap', '--listen', String(port), '--', target.url],
  };
}

export function tapEntry(host: HostId, name: string, given: Target): TapEntry {
  const target = withAbsolutePaths(given);
  const entry = 'url' in target ? urlEntry(host, name, target) : commandEntry(host, name, target);
  if (JSON.stringify(target).includes(MASK)) entry.notes.push(`Replace each ${MASK} with the real value.`);
  if (/[\\/]_npx[\\/]/.test(ownScript())) {
    entry.notes.push("This copy of mcp-inspect lies in npx's cache, and the entry breaks when that is cleared.");
  }
  return entry;
}
