import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'node:path';
import { errorText, msg, UserError } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';
import type { Environment } from '../environment.ts';
import { tokensMatch } from '../loopback/guard.ts';
import type { LiveSession } from '../sessions/live-session.ts';
import type { StateFolder } from '../state/state-folder.ts';
import { isCode } from '../watch/named-files.ts';
import { isSessionName, RECORD_FORMAT, readRecord, recordPath, type SessionRecord } from './session-record.ts';
import { SharedSession } from './shared-session.ts';

const MAX_SUGGESTED_LENGTH = 24;

const newSecret = () => randomBytes(24).toString('base64url');

/** Never made from an argument that could be a secret. */
function suggestName(target: Target): string {
  const word = 'url' in target ? new URL(target.url).hostname : parse(target.args.find(isCode) ?? target.command).name;
  const name = (target.name || word).replace(/[^\p{L}\p{N}_.]+/gu, '-').slice(0, MAX_SUGGESTED_LENGTH);
  return isSessionName(name) ? name : 'server';
}

export function listSessionNames(folder: StateFolder): string[] {
  try {
    return readdirSync(folder.path('sessions'))
      .flatMap((file) => /^session-(.+)\.json$/.exec(file)?.[1] ?? [])
      .sort();
  } catch {
    return [];
  }
}

/** Removes the record if its process has ended, or if it is still `known`. A new session may have taken the name. */
export function removeRecord(folder: StateFolder, name: string, known?: SessionRecord): void {
  const found = readRecord(folder, name);
  if (found.problem ? found.problem === 'ended' : found.record.token === known?.token)
    rmSync(recordPath(folder, name), { force: true });
}

interface Named {
  name: string;
  record: SessionRecord;
  shared: SharedSession;
}

/** Gives each live session of this process a name that no other session of the user has. */
export class SessionNames {
  private readonly named = new Map<LiveSession, Named>();

  /** `port` is where this process listens for terminals. */
  constructor(
    private readonly environment: Environment,
    private readonly port: number,
  ) {}

  /** Throws if `wanted` cannot be had. A session that wants no name works without one, if none can be stored. */
  add(session: LiveSession, wanted?: string): void {
    const base = wanted ?? suggestName(session.client.target);
    try {
      for (let copy = 1; !this.claim(session, copy === 1 ? base : `${base}-${copy}`); copy++)
        if (wanted) throw new UserError(msg('session.name-taken', 'Another session has that name.'));
    } catch (error) {
      if (!wanted) return;
      const params = { name: wanted, reason: errorText(error) };
      throw new UserError(msg('session.cannot-name', 'Cannot name the session "{name}". {reason}', params));
    }
  }

  findByToken(token: string): Named | undefined {
    return [...this.named.values()].find(({ record }) => tokensMatch(token, record.token));
  }

  remove(session: LiveSession): void {
    const named = this.named.get(session);
    if (!named) return;
    this.named.delete(session);
    removeRecord(this.environment.stateFolder, named.name, named.record);
  }

  removeAll(): void {
    for (const session of this.named.keys()) this.remove(session);
  }

  /** Returns false if the name is taken. Only the user can read the record, because it holds the secrets. */
  private claim(session: LiveSession, name: string): boolean {
    const { stateFolder, version: release } = this.environment;
    const record = { release, pid: stateFolder.owner.pid, port: this.port, token: newSecret(), proof: newSecret() };
    mkdirSync(stateFolder.path('sessions'), { recursive: true, mode: 0o700 });
    removeRecord(stateFolder, name);
    try {
      const text = `${JSON.stringify({ ...RECORD_FORMAT, ...record })}\n`;
      writeFileSync(recordPath(stateFolder, name), text, { mode: 0o600, flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    }
    session.name = name;
    this.named.set(session, { name, record, shared: new SharedSession(session) });
    return true;
  }
}
