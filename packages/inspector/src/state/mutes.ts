import { resolve } from 'node:path';
import { asArray, asObject, stringAt } from '@mcp-inspect/json';
import { maskUrl } from '@mcp-inspect/protocol';
import type { HostedSession } from '../sessions/hosted-session.ts';
import { serverKey } from './drafts.ts';
import { StateFile } from './state-file.ts';
import type { StateFolder } from './state-folder.ts';

/** The draft key where earlier releases stored mutes. Opened traces still use it. */
const MUTES_DRAFT_KEY = 'muted-rules';

/**
 * The keys under which a server's mutes are stored. The first uses the server's name and location, so that mutes are
 * kept when its arguments change. The fallback key uses the exact target.
 */
function keysOf(session: HostedSession): string[] {
  const { target, tap } = session.header;
  if (!target || !(tap || session.drafts.name)) return [];
  const name = stringAt(session.view.conversation.connection.server.info, ['name']);
  const place = 'url' in target ? maskUrl(target.url).split('?')[0] : resolve(target.cwd ?? '.');
  return name ? [JSON.stringify([place, name]), serverKey(target)] : [serverKey(target)];
}

/** The rules that were muted on the page, for each server. */
export class Mutes {
  private readonly file: StateFile;

  constructor(folder: StateFolder) {
    this.file = new StateFile(folder.path('mutes.json'), 'mcp-inspect-mutes', 1);
  }

  of(session: HostedSession): string[] {
    const servers = asObject(this.file.read().servers);
    const stored = keysOf(session).map((key) => servers[key]);
    return asArray(stored.find(Boolean) ?? session.drafts.get(MUTES_DRAFT_KEY)).map(String);
  }

  set(session: HostedSession, rules: string[]): void {
    session.drafts.set(MUTES_DRAFT_KEY, rules);
    const changes = Object.fromEntries(keysOf(session).map((key) => [key, rules]));
    this.file.update(({ servers }) => ({ servers: { ...asObject(servers), ...changes } }));
  }
}
