// A running tap leaves a small file in the state folder, by which any inspector finds it.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { msg } from '@mcp-inspect/i18n';
import { asObject, parsePlain } from '@mcp-inspect/json';
import type { ControlAddress } from '@mcp-inspect/tap';
import { isTarget } from '@mcp-inspect/trace';
import type { StateFolder } from '../state/state-folder.ts';
import type { RunningTap } from './tap-contract.ts';

const FORMAT = 'mcp-inspect-tap';
const VERSION = 1;

export interface Announcement extends RunningTap {
  control: ControlAddress;
}

const pathOf = (folder: StateFolder, id: string) => folder.path('taps', `${id}.json`);

/** Only the file's owner can read it, because it contains the control token. */
export function announce(folder: StateFolder, tap: Announcement): void {
  mkdirSync(folder.path('taps'), { recursive: true, mode: 0o700 });
  writeFileSync(pathOf(folder, tap.id), `${JSON.stringify({ format: FORMAT, version: VERSION, ...tap })}\n`, {
    mode: 0o600,
  });
}

export function removeAnnouncement(folder: StateFolder, id: string): void {
  try {
    rmSync(pathOf(folder, id));
  } catch {
    // Nothing was announced, or an inspector has cleared it.
  }
}

/** Undefined for an incomplete file, such as one that is still being written. */
export function parseAnnouncement(text: string): Announcement | undefined {
  const { format, version, ...tap } = asObject(parsePlain(text));
  const isComplete = format === FORMAT && isTarget(tap.target) && typeof tap.tracePath === 'string';
  const { port } = asObject(tap.control);
  const isPort = typeof port === 'number' && Number.isInteger(port) && port > 0 && port < 2 ** 16;
  if (!isComplete || (version === VERSION && !isPort)) return undefined;
  const problem =
    version === VERSION
      ? undefined
      : msg('tap.newer-version', 'A newer mcp-inspect runs this tap. Update this one to follow it.');
  return { ...(tap as unknown as Announcement), problem };
}

function read(folder: StateFolder, id: string): Announcement[] {
  try {
    const tap = parseAnnouncement(readFileSync(pathOf(folder, id), 'utf8'));
    if (!tap) return [];
    if (folder.isBeingWritten(tap.tracePath)) return [{ ...tap, id }];
    removeAnnouncement(folder, id); // Its tap was killed.
  } catch {
    // Its tap ended just now.
  }
  return [];
}

/** The oldest first. */
export async function readAnnouncements(folder: StateFolder): Promise<Announcement[]> {
  const names = await readdir(folder.path('taps')).catch(() => []);
  const taps = names
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => read(folder, name.slice(0, -'.json'.length)));
  return taps.sort((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt));
}
