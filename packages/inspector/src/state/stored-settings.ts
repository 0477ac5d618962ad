import { isDeepStrictEqual } from 'node:util';
import type { ClientSettings } from '@mcp-inspect/protocol';
import type { Drafts } from './drafts.ts';

const KEY = 'client-settings';
const MEMBERS = ['name', 'version', 'capabilities', 'apps', 'roots', 'logLevel'] as const;

/** `given` is what mcp-inspect was started with, and `chosen` is what the user then saved on the page. */
export function storeSettings(drafts: Drafts, given: ClientSettings, chosen: ClientSettings): void {
  drafts.set(KEY, { given, chosen });
}

/**
 * Restores the settings saved on the page for this server. A startup option that has changed since then overrides its
 * saved value.
 */
export function restoreSettings(drafts: Drafts, given: ClientSettings): ClientSettings {
  const stored = drafts.get(KEY) as { given: ClientSettings; chosen: ClientSettings } | undefined;
  if (!stored) return given;
  const kept = MEMBERS.filter((key) => isDeepStrictEqual(stored.given[key], given[key]));
  return { ...given, ...Object.fromEntries(kept.map((key) => [key, stored.chosen[key]])) };
}
