import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Grant, type GrantStore, resourceOf } from '@mcp-inspect/client';
import type { Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject, type PlainObject } from '@mcp-inspect/json';
import type { UrlTarget } from '@mcp-inspect/protocol';
import { lock } from 'proper-lockfile';
import { StateFile } from './state-file.ts';
import type { StateFolder } from './state-folder.ts';

/** A running process keeps renewing its lock. If the process crashes, the lock expires after `stale` ms. */
const LOCK = {
  realpath: false,
  stale: 10_000,
  retries: { retries: 700, factor: 1, minTimeout: 100 },
  onCompromised() {},
};

const digest = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

function isGrant(value: unknown): value is Grant {
  const { issuer, client, tokens } = asObject(value);
  return [issuer, asObject(client).client_id, asObject(tokens).access_token].every((each) => typeof each === 'string');
}

const grantsIn = ({ grants }: PlainObject) => asArray(grants).filter(isGrant);
const withGrant = (grant: Grant, others: Grant[]) => [grant, ...others.filter(({ issuer }) => issuer !== grant.issuer)];

/** Forgets the sign-ins to one server, or to all. Returns how many there were. */
export function forgetGrants(stateFolder: StateFolder, url?: string): number {
  const folder = stateFolder.path('tokens');
  const prefix = url === undefined ? '' : digest(resourceOf({ url }));
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const chosen = names.filter((name) => name.startsWith(prefix) && name.endsWith('.json'));
  for (const name of chosen) rmSync(join(folder, name), { force: true });
  return chosen.length;
}

/**
 * Stores tokens in one file for each combination of server and sign-in options, so that a token is never used with
 * another client or scope.
 */
export class GrantFile implements GrantStore {
  problem?: Translatable;
  private readonly file: StateFile;
  private unsaved?: Grant[];

  constructor(
    stateFolder: StateFolder,
    private readonly target: UrlTarget,
  ) {
    const { clientId, clientMetadataUrl, clientCredentials, scope } = target.oauth ?? {};
    const signInOptions = [new URL(target.url).search, clientId, clientMetadataUrl, clientCredentials, scope].map(
      (each) => each || '',
    );
    const name = `${digest(resourceOf(target))}-${digest(signInOptions)}.json`;
    this.file = new StateFile(stateFolder.path('tokens', name), 'mcp-inspect-tokens', 1);
  }

  read(): Grant[] {
    return this.unsaved ?? grantsIn(this.file.read());
  }

  save(grant: Grant): void {
    const server = resourceOf(this.target);
    const isSaved = this.file.update((content) => ({ server, grants: withGrant(grant, grantsIn(content)) }));
    this.problem = this.file.problem;
    this.unsaved = isSaved ? undefined : withGrant(grant, this.read());
  }

  async locked<Value>(work: () => Promise<Value>): Promise<Value> {
    // Continue without a lock if the folder is not writable: no token file can be shared then.
    const release = await this.lock().catch(() => undefined);
    try {
      return await work();
    } finally {
      await release?.().catch(() => {});
    }
  }

  private async lock(): Promise<() => Promise<void>> {
    const folder = dirname(this.file.path);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    // Use a separate lock name, because saving the file locks the path itself.
    return lock(`${this.file.path}.renewing`, LOCK);
  }
}
