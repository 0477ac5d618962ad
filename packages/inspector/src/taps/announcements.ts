// A running tap leaves a small file in the state folder, by which any inspector finds it.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { asObject, parsePlain } from '@mcp-inspect/json/plain';
import type { ControlAddress } from '@mcp-inspect/tap/control/control-server';
import { isTarget } from '@mcp-inspect/trace/format';
import { statePath } from '../state/home.ts';
import { isBeingWritten } from '../state/stored-traces.ts';
import type { RunningTap } from './tap-contract.ts';

const FORMAT = 'mcp-inspect-tap';
const VERSION = 1;

export interface Announcement extends RunningTap {
  control: ControlAddress;
}

const pathOf = (id: string) => statePath('taps', `${id}.json`);

/** Only its owner can read the file, since it holds the token. */
export function announce(tap: Announcement): void {
  mkdirSync(statePath('taps'), { recursive: true, mode: 0o700 });
  writeFileSync(pathOf(tap.id), `${JSON.stringify({ format: FORMAT, version: VERSION, ...tap })}\n`, { mode: 0o600 });
}

export function withdraw(id: string): void {
  try {
    rmSync(pathOf(id));
  } catch {
    // Nothing was announced, or an inspector has cleared it.
  }
}

/** Undefined for a file that is not whole, as while it is written. */
export function parseAnnouncement(text: string): Announcement | undefined {
  const { format, version, ...tap } = asObject(parsePlain(text));
  const isWhole = format === FORMAT && isTarget(tap.target) && typeof tap.tracePath === 'string';
  const { port } = asObject(tap.control);
  const isPort = typeof port === 'number' && Number.isInteger(port) && port > 0 && port < 2 ** 16;
  if (!isWhole || (version === VERSION && !isPort)) return undefined;
  const problem = version === VERSION ? undefined : 'A newer mcp-inspect runs this tap. Update this one to follow it.';
  return { ...(tap as unknown as Announcement), problem };
}

function read(id: string): Announcement[] {
  try {
    const tap = parseAnnouncement(readFileSync(pathOf(id), 'utf8'));
    if (!tap) return [];
    if (isBeingWritten(tap.tracePath)) return [{ ...tap, id }];
    withdraw(id); // Its tap was killed.
  } catch {
    // Its tap ended just now.
  }
  return [];
}

/** The oldest first. */
export async function readAnnouncements(): Promise<Announcement[]> {
  const names = await readdir(statePath('taps')).catch(() => []);
  const taps = names.filter((name) => name.endsWith('.json')).flatMap((name) => read(name.slice(0, -'.json'.length)));
  return taps.sort((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt));
}
