import { isAbsolute, resolve } from 'node:path';
import { asArray, asObject, type PlainObject } from '@mcp-inspect/json';
import type { Target } from '@mcp-inspect/protocol';
import { MASK, maskTarget, rememberSecretsOfProcess } from '@mcp-inspect/protocol';
import { isTarget } from '@mcp-inspect/trace';
import { maskSecretsOnly } from '../configs/plain-values.ts';
import type { RecentTarget } from '../contract.ts';
import type { Environment } from '../environment.ts';
import { serverKey } from './drafts.ts';
import { StateFile } from './state-file.ts';

const MAX_RECENTS = 12;

type Stored = Omit<RecentTarget, 'needsSecrets' | 'needsFolder'>;

const file = ({ stateFolder }: Environment) =>
  new StateFile(stateFolder.path('recents.json'), 'mcp-inspect-recents', 1);
const storedIn = ({ recents }: PlainObject) =>
  asArray(recents).filter((each) => isTarget(asObject(each).target)) as Stored[];
const without = (target: Target, content: PlainObject) =>
  storedIn(content).filter((recent) => serverKey(maskTarget(recent.target)) !== serverKey(maskTarget(target)));

export function listRecents(environment: Environment): RecentTarget[] {
  return storedIn(file(environment).read()).map((recent) => ({
    ...recent,
    needsSecrets: JSON.stringify(recent.target).includes(MASK),
    needsFolder: ('command' in recent.target && !isAbsolute(recent.target.cwd ?? '/')) || undefined,
  }));
}

/** Makes paths absolute, because the same list is used in every working folder. */
function withResolvedPaths(target: Target, folder: string): Target {
  if (!('url' in target)) return { ...target, cwd: resolve(folder, target.cwd ?? '.') };
  const { ca, oauth } = target;
  const clientKey = oauth?.clientKey && resolve(folder, oauth.clientKey);
  return { ...target, ca: ca && resolve(folder, ca), oauth: oauth && { ...oauth, clientKey } };
}

export function rememberTarget(environment: Environment, target: Target): void {
  // A shell may have expanded a secret variable into an argument. Register the secrets now, because the server may not
  // have started yet.
  const chosen = 'env' in target ? target.env : {};
  rememberSecretsOfProcess([], { ...environment.variables, ...chosen }, chosen);
  const recent: Stored = {
    target: maskSecretsOnly(withResolvedPaths(target, environment.cwd)),
    usedAt: new Date().toISOString(),
  };
  file(environment).update((content) => ({
    recents: [recent, ...without(recent.target, content)].slice(0, MAX_RECENTS),
  }));
}

export function forgetTarget(environment: Environment, target: Target): void {
  file(environment).update((content) => ({ recents: without(target, content) }));
}
