import { msg, UserError } from '@mcp-inspect/i18n';
import { asObject, asString } from '@mcp-inspect/json';
import { type Endpoint, keyFromVariables } from '@mcp-inspect/model';
import type { Environment } from '../environment.ts';
import { StateFile } from '../state/state-file.ts';
import type { KeySource, KeyStatus } from './model-contract.ts';

const MAX_KEY_LENGTH = 8000;

/** The path counts too, because a gateway serves several providers on one origin. */
function addressOf({ url }: Endpoint): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\/+$/, '');
}

/** Returns a typed key without the spaces around it. */
export function acceptKey(typed: string): string {
  const key = typed.trim();
  if (key.length > MAX_KEY_LENGTH || !/^[!-~]+$/.test(key)) {
    throw new UserError(
      msg(
        'model.bad-key-text',
        'This cannot be an API key. A key has up to {max, number} Latin letters, digits and signs, and no spaces. Copy it again.',
        { max: MAX_KEY_LENGTH },
      ),
    );
  }
  return key;
}

/** The keys of model endpoints. A typed or stored key belongs to the one address that it was given for. */
export class ModelKeys {
  private readonly typed = new Map<string, string>();
  private readonly file: StateFile;

  constructor(private readonly environment: Pick<Environment, 'stateFolder' | 'variables'>) {
    this.file = new StateFile(environment.stateFolder.path('model-keys.json'), 'mcp-inspect-model-keys', 1);
  }

  /** A key typed in this run comes first, then a stored one, then the endpoint's variable. */
  find(endpoint: Endpoint): { key?: string; source: KeySource } {
    const [typed, stored] = [this.typed.get(addressOf(endpoint)), this.stored(endpoint)];
    if (typed) return { key: typed, source: { kind: 'typed' } };
    if (stored) return { key: stored, source: { kind: 'stored' } };
    const found = keyFromVariables(endpoint, this.environment.variables);
    return { key: found?.key, source: found ? { kind: 'variable', variable: found.variable } : { kind: 'none' } };
  }

  status(endpoint: Endpoint): KeyStatus {
    return { source: this.find(endpoint).source, isStored: this.stored(endpoint) !== undefined };
  }

  stored(endpoint: Endpoint): string | undefined {
    return asString(asObject(this.file.read().keys)[addressOf(endpoint)]);
  }

  set(endpoint: Endpoint, typed: string, shouldStore: boolean): void {
    const key = acceptKey(typed);
    if (shouldStore) {
      this.store(endpoint, key);
      this.typed.delete(addressOf(endpoint));
    } else this.typed.set(addressOf(endpoint), key);
  }

  forget(endpoint: Endpoint): void {
    this.typed.delete(addressOf(endpoint));
    if (this.stored(endpoint) !== undefined) this.store(endpoint, undefined);
  }

  private store(endpoint: Endpoint, key: string | undefined): void {
    this.file.update(({ keys }) => ({ keys: { ...asObject(keys), [addressOf(endpoint)]: key } }));
    if (this.file.problem) throw new UserError(this.file.problem);
  }
}
