import { msg, UserError } from '@mcp-inspect/i18n';
import { asArray, type PlainObject } from '@mcp-inspect/json';
import { endpointOf, keyFromVariables, type ModelChoice } from '@mcp-inspect/model';
import { Model } from '@mcp-inspect/model/node';
import { isSecretName } from '@mcp-inspect/protocol';
import * as v from 'valibot';
import type { Environment } from '../environment.ts';
import { StateFile } from '../state/state-file.ts';
import type { ModelsState } from './model-contract.ts';
import { modelChoice } from './model-inputs.ts';
import { ModelKeys } from './model-keys.ts';

const MAX_RECENT_CHOICES = 8;

export interface ModelsOptions {
  /** The page's choice at start. It is not stored. */
  choice?: ModelChoice;
  /** The path of a PEM file with more certificates to trust for model endpoints. */
  ca?: string;
  /** For commands: a variable wins over a stored key, and another address than a preset's gets no stored key. */
  isCommand?: boolean;
}

/** Throws a `UserError` for a choice that cannot be used, or that holds a secret. Choices are stored and shown. */
export function checkChoice(choice: Omit<ModelChoice, 'model'>): void {
  const { username, password, searchParams } = new URL(endpointOf(choice).url);
  if (username || password || [...searchParams.keys()].some(isSecretName)) {
    throw new UserError(
      msg(
        'model.secret-in-address',
        'The address of the model holds a password or a key. Remove it, and give it as the API key.',
      ),
    );
  }
}

function isUsable(stored: unknown): stored is ModelChoice {
  try {
    checkChoice(v.parse(modelChoice, stored));
    return true;
  } catch {
    return false;
  }
}

const choicesIn = ({ recent }: PlainObject) => asArray(recent).filter(isUsable);
const identity = ({ provider, url, api, model }: ModelChoice) => JSON.stringify([provider, url, api, model]);

/** The user's models: which one is chosen, and the keys to reach them. It sends nothing by itself. */
export class Models {
  onChange?: () => void;
  readonly keys: ModelKeys;
  private readonly file: StateFile;
  private choice?: ModelChoice;
  private version = 0;

  constructor(
    private readonly environment: Pick<Environment, 'stateFolder' | 'variables'>,
    private readonly options: ModelsOptions = {},
  ) {
    this.keys = new ModelKeys(environment);
    this.file = new StateFile(environment.stateFolder.path('models.json'), 'mcp-inspect-models', 1);
    this.choice = options.choice ?? (options.isCommand ? undefined : this.recent()[0]);
  }

  /** A model with the key for its endpoint. Throws a `UserError` for a choice that cannot be used. */
  open(choice: ModelChoice, key = this.keyFor(choice)): Model {
    checkChoice(choice);
    const { variables } = this.environment;
    // The model reads a variable itself, so that it can name it when the key is refused.
    const isFromVariable = key === keyFromVariables(endpointOf(choice), variables)?.key;
    return new Model({ choice, key: isFromVariable ? undefined : key, variables, ca: this.options.ca });
  }

  /** The newest first. */
  recent(): ModelChoice[] {
    return choicesIn(this.file.read());
  }

  /** Without `isDefault` the choice is only remembered, behind the one that the next start uses. */
  choose(choice: ModelChoice, isDefault: boolean): void {
    checkChoice(choice);
    if (isDefault || !this.choice) this.choice = choice;
    this.file.update((content) => {
      const stored = choicesIn(content);
      const all = isDefault ? [choice, ...stored] : stored.toSpliced(1, 0, choice);
      const distinct = all.filter((each, at) => all.findIndex((other) => identity(other) === identity(each)) === at);
      return { recent: distinct.slice(0, MAX_RECENT_CHOICES) };
    });
    this.changed();
  }

  changed(): void {
    this.version++;
    this.onChange?.();
  }

  state(): ModelsState {
    return { choice: this.choice, version: this.version };
  }

  keyFor(choice: ModelChoice): string | undefined {
    const endpoint = endpointOf(choice);
    if (!this.options.isCommand) return this.keys.find(endpoint).key;
    const variable = keyFromVariables(endpoint, this.environment.variables);
    return variable?.key ?? (choice.url ? undefined : this.keys.stored(endpoint));
  }
}
