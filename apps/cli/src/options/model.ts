import { t } from '@mcp-inspect/i18n/translate';
import { checkChoice, Models } from '@mcp-inspect/inspector';
import { findProvider, MODEL_FORMATS, type ModelChoice, type ModelFormat, PROVIDERS } from '@mcp-inspect/model';
import { type Command, Option } from 'commander';
import { absolutePath, caller, callerPath } from '../caller.ts';
import { environment } from '../environment.ts';
import { CommandError } from '../exit.ts';
import { collect, requireJsonObject } from './input.ts';

export interface ModelFlags {
  model?: string[];
  modelUrl?: string;
  modelApi?: ModelFormat;
  modelBody?: string;
  modelCa?: string;
}

const providerIds = () => PROVIDERS.map(({ id }) => id).join(', ');

/** With `several`, the help says that `--model` may be repeated. */
export function addModelOptions(command: Command, { several = false } = {}): Command {
  const help = several
    ? t('the model; repeatable. Providers: {providers}', { providers: providerIds() })
    : t('the model. Providers: {providers}', { providers: providerIds() });
  return command
    .optionsGroup(t('Model:'))
    .option('--model <PROVIDER/NAME>', help, collect)
    .option('--model-url <url>', t('any other endpoint; --model is then sent as it is, with MCP_INSPECT_MODEL_KEY'))
    .addOption(new Option('--model-api <format>', t("the endpoint's format (default chat)")).choices(MODEL_FORMATS))
    .option('--model-body <JSON|@FILE>', t('more members for each request to the model, such as a temperature'))
    .option('--model-ca <file>', t("also trust the certificates in this PEM file for the model's endpoint"));
}

function readName(name: string, url: string | undefined): ModelChoice {
  if (url !== undefined && name) return { url, model: name };
  const [provider, ...rest] = name.split('/');
  const model = rest.join('/');
  if (model && findProvider(provider)) return { provider, model };
  throw new CommandError(
    t(
      '--model needs PROVIDER/NAME, and got "{name}". The providers are {providers}. For any other endpoint, add --model-url.',
      { name, providers: providerIds() },
    ),
  );
}

/** One choice for each `--model`. */
function readModelChoices({ model = [], modelUrl, modelApi, modelBody }: ModelFlags): ModelChoice[] {
  if (model.length === 0 && (modelUrl ?? modelApi ?? modelBody) !== undefined)
    throw new CommandError(t("The model's name is missing. Add --model."));
  const extraBody = modelBody === undefined ? undefined : requireJsonObject('--model-body', modelBody);
  const choices = [...new Set(model)].map((name) => ({ ...readName(name, modelUrl), api: modelApi, extraBody }));
  choices.forEach(checkChoice);
  return choices;
}

/** For a command that takes one model at most. */
export function readModelChoice(flags: ModelFlags): ModelChoice | undefined {
  const [choice, another] = readModelChoices(flags);
  if (another) throw new CommandError(t('This command takes one --model.'));
  return choice;
}

const noModel = () =>
  new CommandError(
    t(
      'Choose a model with --model PROVIDER/NAME, or with --model-url URL --model NAME. The providers are {providers}.',
      { providers: providerIds() },
    ),
  );

export function requireModelChoice(flags: ModelFlags): ModelChoice {
  const choice = readModelChoice(flags);
  if (!choice) throw noModel();
  return choice;
}

export function requireModelChoices(flags: ModelFlags): ModelChoice[] {
  const choices = readModelChoices(flags);
  if (choices.length === 0) throw noModel();
  return choices;
}

export const readModelCa = ({ modelCa }: ModelFlags): string | undefined =>
  modelCa && absolutePath(callerPath(modelCa));

/** A command opens its models with `commandModels(flags).open(choice)`. */
export const commandModels = (flags: ModelFlags): Models =>
  new Models({ ...environment, variables: caller().env }, { ca: readModelCa(flags), isCommand: true });
