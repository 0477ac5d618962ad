import { msg, UserError } from '@mcp-inspect/i18n';
import { isObject, parsePlain } from '@mcp-inspect/json';
import { isLoopback, isValidHttpUrl } from '@mcp-inspect/protocol';
import type { ModelChoice, ModelFormat } from './types.ts';

export interface Provider {
  /** As in `--model ID/NAME`. */
  id: string;
  name: string;
  url: string;
  api: ModelFormat;
  /** The environment variables that may hold its key, the usual one first. A provider with none needs no key. */
  keyVariables: string[];
  /** It refuses an assistant message with tool calls and no `reasoning_content`. */
  wantsReasoning?: true;
}

/** The only variable whose key goes to an address that the user gave. */
const CUSTOM_KEY_VARIABLE = 'MCP_INSPECT_MODEL_KEY';

const preset = (id: string, name: string, api: ModelFormat, url: string, ...keyVariables: string[]): Provider => ({
  id,
  name,
  api,
  url,
  keyVariables,
});
const withReasoning = (provider: Provider): Provider => ({ ...provider, wantsReasoning: true });

export const PROVIDERS: readonly Provider[] = [
  preset('openai', 'OpenAI', 'responses', 'https://api.openai.com/v1', 'OPENAI_API_KEY'),
  preset('anthropic', 'Anthropic', 'anthropic', 'https://api.anthropic.com/v1', 'ANTHROPIC_API_KEY'),
  preset(
    'gemini',
    'Gemini',
    'gemini',
    'https://generativelanguage.googleapis.com/v1beta',
    'GEMINI_API_KEY',
    'GOOGLE_API_KEY',
  ),
  withReasoning(preset('deepseek', 'DeepSeek', 'chat', 'https://api.deepseek.com', 'DEEPSEEK_API_KEY')),
  preset('qwen', 'Qwen (China)', 'chat', 'https://dashscope.aliyuncs.com/compatible-mode/v1', 'DASHSCOPE_API_KEY'),
  preset(
    'qwen-intl',
    'Qwen (international)',
    'chat',
    'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
    'DASHSCOPE_API_KEY',
  ),
  withReasoning(preset('kimi', 'Kimi (China)', 'chat', 'https://api.moonshot.cn/v1', 'MOONSHOT_API_KEY')),
  withReasoning(preset('kimi-intl', 'Kimi (international)', 'chat', 'https://api.moonshot.ai/v1', 'MOONSHOT_API_KEY')),
  preset('glm', 'GLM (China)', 'chat', 'https://open.bigmodel.cn/api/paas/v4', 'ZHIPUAI_API_KEY', 'ZAI_API_KEY'),
  preset('glm-intl', 'GLM (international)', 'chat', 'https://api.z.ai/api/paas/v4', 'ZAI_API_KEY'),
  preset('openrouter', 'OpenRouter', 'chat', 'https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'),
  preset('ollama', 'Ollama', 'chat', 'http://127.0.0.1:11434/v1'),
  preset('llamacpp', 'llama.cpp', 'chat', 'http://127.0.0.1:8080/v1'),
  preset('lmstudio', 'LM Studio', 'chat', 'http://127.0.0.1:1234/v1'),
];

export const findProvider = (id: string | undefined): Provider | undefined => PROVIDERS.find((each) => each.id === id);

/** Where a choice's requests go. */
export interface Endpoint {
  provider?: Provider;
  /** The provider's name, or the host of another address. */
  name: string;
  /** The base address. */
  url: string;
  api: ModelFormat;
  /** The variables whose key may go to this address. A preset's own are used only on the preset's own origin. */
  keyVariables: string[];
  needsKey: boolean;
  isLocal: boolean;
}

/** Throws a `UserError` for a choice that cannot be used. */
export function endpointOf(choice: Omit<ModelChoice, 'model'>): Endpoint {
  const provider = findProvider(choice.provider);
  const url = choice.url?.trim() || provider?.url;
  if (!url || (choice.provider && !provider)) {
    throw new UserError(
      msg('model.unknown-provider', 'There is no provider "{provider}". Choose one of {known}, or give an address.', {
        provider: choice.provider ?? '',
        known: PROVIDERS.map(({ id }) => id).join(', '),
      }),
    );
  }
  if (!isValidHttpUrl(url)) {
    throw new UserError(
      msg('model.bad-address', 'The address of the model must start with http:// or https://, as in {example}.', {
        example: 'http://127.0.0.1:8000/v1',
      }),
    );
  }
  if (choice.extraBody?.trim() && !isObject(parsePlain(choice.extraBody.trim()))) {
    throw new UserError(
      msg('model.bad-extra-body', 'The extra body must be a JSON object, as in {example}.', {
        example: '{"temperature": 0}',
      }),
    );
  }
  const { origin, host, hostname } = new URL(url);
  const own = provider && new URL(provider.url).origin === origin ? provider : undefined;
  const needsKey = !!own?.keyVariables.length;
  return {
    provider,
    name: own?.name ?? host,
    url,
    api: choice.api ?? provider?.api ?? 'chat',
    keyVariables: own && needsKey ? own.keyVariables : choice.url ? [CUSTOM_KEY_VARIABLE] : [],
    needsKey,
    isLocal: isLoopback(hostname),
  };
}

/** The first of the endpoint's variables that is set. */
export function keyFromVariables(
  { keyVariables }: Endpoint,
  variables: Record<string, string | undefined>,
): { variable: string; key: string } | undefined {
  return keyVariables.map((variable) => ({ variable, key: variables[variable]?.trim() ?? '' })).find(({ key }) => key);
}

/** As `--model` takes it. */
export const choiceLabel = ({ provider, model }: Pick<ModelChoice, 'provider' | 'model'>): string =>
  provider ? `${provider}/${model}` : model;
