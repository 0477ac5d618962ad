// From a provider's error to its cause and fix. Statuses differ between providers, so their words are read too.
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import type { Endpoint } from '../providers.ts';
import type { ModelFailure, ModelFailureCode, ModelTool } from '../types.ts';
import { MAX_READ, readError } from './model-error.ts';
import { refusedTool } from './model-refused-tool.ts';

/** The request that failed. */
export interface Asked {
  endpoint: Endpoint;
  /** Masked. */
  url: string;
  model: string;
  tools: readonly ModelTool[];
  hasKey: boolean;
  /** The variable that the key came from. */
  keyVariable?: string;
}

interface Refusal {
  code: ModelFailureCode;
  statuses?: number[];
  words?: RegExp;
  /** When the words count. The status is 0 for an error inside a stream that names none. */
  only?: (status: number, asked: Asked, words: string) => boolean;
  explain(asked: Asked, words: string): Pick<ModelFailure, 'cause' | 'fix' | 'tool' | 'toolIsGuess'>;
}

const MAX_WORDS = 600;

export function keyMissing({ endpoint: { name, keyVariables } }: Asked): ModelFailure {
  const [variable] = keyVariables;
  return {
    code: 'key-missing',
    cause: msg('model.key-missing', '{name} needs an API key, and none was given.', { name }),
    fix: variable
      ? msg('model.key-missing.fix', 'Set the environment variable {variable}, or enter the key in the page.', {
          variable,
        })
      : msg(
          'model.key-missing.fix-local',
          'Enter the key in the page. In a command, use --model-url and set MCP_INSPECT_MODEL_KEY.',
        ),
  };
}

export const checkKey = ({ keyVariable }: Asked): Translatable =>
  keyVariable
    ? msg(
        'model.key-refused.fix-variable',
        'Check the key in {variable}. It must be whole, and made for this provider and region.',
        { variable: keyVariable },
      )
    : msg('model.key-refused.fix', 'Enter the key again. It must be whole, and made for this provider and region.');

export const checkAddress = ({ endpoint: { url, api } }: Asked): Translatable =>
  new URL(url).pathname === '/' && (api === 'chat' || api === 'responses')
    ? msg('model.wrong-address.fix-version', 'Add /v1 to the address: most providers serve their API there.')
    : msg(
        'model.wrong-address.fix',
        'Check the address, and that it serves the format "{api}". Use the base address from the documentation of the provider.',
        { api },
      );

function explainSchema({ endpoint: { name }, tools }: Asked, words: string): ReturnType<Refusal['explain']> {
  const tool = refusedTool(words, tools);
  if (!tool) {
    return {
      cause: msg('model.schema-refused.unknown', '{name} refused the definition of a tool, and did not say which.', {
        name,
      }),
      fix: msg('model.schema-refused.unknown.fix', 'Offer fewer tools to find the one that is refused.'),
    };
  }
  const params = { name, tool: tool.name };
  return {
    tool: tool.name,
    ...(tool.isGuess && { toolIsGuess: true }),
    cause: tool.isGuess
      ? msg(
          'model.schema-refused.guess',
          '{name} refused the definition of a tool, and did not say which. From the schemas, our guess is {tool}.',
          params,
        )
      : msg('model.schema-refused', '{name} refused the definition of the tool {tool}.', params),
    fix: msg('model.schema-refused.fix', 'Change the input schema of {tool} in your server, or leave that tool out.', {
      tool: tool.name,
    }),
  };
}

const WRONG_ADDRESS: Refusal = {
  code: 'wrong-address',
  statuses: [404, 405, 501],
  explain: (asked) => ({
    cause: msg('model.wrong-address', 'There is no model API at {url}.', { url: asked.url }),
    fix: checkAddress(asked),
  }),
};

const PROVIDER_ERROR: Refusal = {
  code: 'provider-error',
  explain: ({ endpoint: { name } }) => ({
    cause: msg('model.provider-error', '{name} failed while it handled the request.', { name }),
    fix: msg('model.provider-error.fix', 'Try again later, or choose another model.'),
  }),
};

/** The parameters that we send and that a request works without. */
const OPTIONAL_PARAMETER = /^(include|store)\b|\bstream_options\b|['"`](?:include|store)['"`]/;

const REQUEST_REFUSED: Refusal = {
  code: 'request-refused',
  explain({ endpoint: { name } }, words) {
    const parameter = OPTIONAL_PARAMETER.exec(words)?.[0].replace(/\W/g, '');
    return {
      cause: msg('model.request-refused', '{name} refused the request.', { name }),
      fix: parameter
        ? msg('model.request-refused.fix-parameter', 'To leave that parameter out, set the extra body to {body}.', {
            body: `{"${parameter}": null}`,
          })
        : msg(
            'model.request-refused.fix',
            'Open the request in the log to see what was sent. The extra body can add or remove a parameter.',
          ),
    };
  },
};

const SCHEMA_REFUSED: Refusal = {
  code: 'schema-refused',
  words: /schema|grammar/i,
  only: (status, { tools }, words) =>
    tools.length > 0 && ![401, 402, 429].includes(status) && !/response_?(format|schema)/i.test(words),
  explain: explainSchema,
};

/** The first row that fits wins. The first two quote the model or a schema, whose words could fit any later row. */
const REFUSALS: Refusal[] = [
  {
    code: 'call-malformed',
    words:
      /MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL|tool_use_failed|error parsing tool call|tool call parsing failed/,
    explain: ({ endpoint: { name } }) => ({
      cause: msg('model.call-malformed', 'The model wrote an invalid tool call, and {name} did not pass it on.', {
        name,
      }),
      fix: msg(
        'model.call-malformed.fix',
        'Ask again. If it happens often, make the input schema of the tool simpler.',
      ),
    }),
  },
  {
    ...SCHEMA_REFUSED,
    words: /(invalid|json) schema|function_?declarations|\btools(\[|\.)\d|function\W+parameters/i,
  },
  {
    code: 'key-refused',
    statuses: [401],
    words:
      /API_KEY_INVALID|invalid[ _-](x-)?api[ _-]?key|api key (not valid|expired|was reported as leaked)|incorrect api key|authentication_error|unregistered callers/i,
    explain: (asked) => ({
      cause: msg('model.key-refused', '{name} refused the API key.', { name: asked.endpoint.name }),
      fix: checkKey(asked),
    }),
  },
  {
    code: 'no-credit',
    statuses: [402],
    words: /insufficient[ _](quota|balance|credits?)|credit balance|exceeded_current_quota|arrearage|余额不足|欠费/i,
    // Qwen calls its limit of tokens per minute `insufficient_quota` too.
    only: (_, __, words) => !words.includes('error-code#token-limit') || /\bfree\b/i.test(words),
    explain: ({ endpoint: { name } }) => ({
      cause: msg('model.no-credit', 'Your account at {name} has no credit or quota left.', { name }),
      fix: msg('model.no-credit.fix', 'Add credit on the website of the provider, or choose another provider.'),
    }),
  },
  {
    code: 'too-large',
    words: /Request too large for .{1,200} tokens per/,
    explain: ({ endpoint: { name } }) => ({
      cause: msg('model.over-rate-limit', 'This one request is larger than your rate limit at {name}.', { name }),
      fix: msg(
        'model.over-rate-limit.fix',
        'Waiting does not help. Offer fewer tools, start a new chat, or choose a model with a higher limit.',
      ),
    }),
  },
  {
    code: 'rate-limit',
    statuses: [429],
    words: /rate[ _]limit|RESOURCE_EXHAUSTED|too many requests|error-code#token-limit/i,
    explain: ({ endpoint: { name } }) => ({
      cause: msg('model.rate-limit', 'The rate limit of {name} was reached.', { name }),
      fix: msg('model.rate-limit.fix', 'Wait and try again, or send fewer requests at once.'),
    }),
  },
  {
    code: 'context-full',
    statuses: [413],
    words:
      /context[ _](length|window|size|limit)|prompt (is too long|exceeds max)|maximum prompt length|reduce the length of the messages|more than max tokens allowed|input token count|exceeded model token limit|range of input length|input is too long|超长/i,
    explain: ({ model }) => ({
      cause: msg('model.context-full', 'The messages and tools are more than {model} can read at once.', { model }),
      fix: msg(
        'model.context-full.fix',
        'Offer fewer tools, start a new chat, or use a model with a larger context. A large tool result is a common cause.',
      ),
    }),
  },
  {
    code: 'tools-unsupported',
    words:
      /(not|n't) support (tools|function call|tool (use|call))|support tool use|(tools?|function calling) (is|are) not (supported|enabled)|--jinja|--enable-auto-tool-choice/i,
    explain: ({ model }) => ({
      cause: msg('model.tools-unsupported', '{model} cannot call tools here.', { model }),
      fix: msg(
        'model.tools-unsupported.fix',
        'Choose a model that supports tools. If you run the model yourself, turn on tool calls in its server.',
      ),
    }),
  },
  {
    code: 'images-unsupported',
    words:
      /unknown variant .image_url|image(_url| input)s? (is|are) (not|only) supported|support (image|vision)|not a multimodal/i,
    explain: ({ model }) => ({
      cause: msg('model.images-unsupported', '{model} cannot read images.', { model }),
      fix: msg('model.images-unsupported.fix', 'Choose a model that reads images, or start a new chat without them.'),
    }),
  },
  {
    code: 'request-refused',
    words: /'tools': array too long|too many tools/i,
    explain: ({ endpoint: { name }, tools: { length: count } }) => ({
      cause: msg('model.too-many-tools', '{name} does not take {count} tools in one request.', { name, count }),
      fix: msg('model.too-many-tools.fix', 'Offer fewer tools, or choose another provider.'),
    }),
  },
  SCHEMA_REFUSED,
  {
    code: 'unknown-model',
    words:
      /model[_ ]not[_ ](found|exist)|\bmodels?\b.{0,120}(not (be )?found|not exist)|(unknown|invalid|no such|not found the|not a valid) model|not_found_error model:|supported API model names|模型不存在/i,
    only: (status) => status < 500,
    explain: ({ endpoint: { name, provider }, model }) => ({
      cause: msg('model.unknown-model', '{name} has no model named "{model}", or your key may not use it.', {
        name,
        model,
      }),
      fix:
        provider?.id === 'ollama'
          ? msg(
              'model.unknown-model.fix-ollama',
              'Download it with "ollama pull {model}", or choose a model from the list.',
              { model },
            )
          : msg('model.unknown-model.fix', 'Check the spelling, or choose a model from the list of the provider.'),
    }),
  },
  {
    code: 'forbidden',
    statuses: [403, 407, 451],
    words: /location is not supported/i,
    explain: ({ endpoint: { name } }) => ({
      cause: msg('model.forbidden', '{name} refused access.', { name }),
      fix: msg(
        'model.forbidden.fix',
        'Check that your key may use this model, and that the provider serves your region. To use a proxy, set HTTPS_PROXY.',
      ),
    }),
  },
  WRONG_ADDRESS,
];

/** Without `status`, the error came inside a reply that began well. */
export function explainRefusal(asked: Asked, body: string, status?: number): ModelFailure {
  const error = readError(body);
  const words = `${error.codes} ${error.message}`.slice(0, MAX_READ);
  const judged = status ?? (error.status && error.status < 600 ? error.status : 0);
  const fits = ({ statuses, words: pattern, only }: Refusal) =>
    statuses?.includes(judged) || (pattern?.test(words) && (only?.(judged, asked, words) ?? true));
  const isRefused = (judged >= 400 && judged < 500 && judged !== 408) || /invalid_request/.test(error.codes);
  const refusal = REFUSALS.find(fits) ?? (isRefused ? REQUEST_REFUSED : PROVIDER_ERROR);
  const explained =
    refusal.code === 'key-refused' && !asked.hasKey
      ? keyMissing(asked)
      : { code: refusal.code, ...refusal.explain(asked, words) };
  const said = clip(error.message.replace(/\s+/g, ' ').replace(/\.$/, ''), MAX_WORDS);
  const evidence =
    status === undefined
      ? msg('model.said-in-reply', 'The reply held the error "{said}".', { said })
      : said
        ? msg('model.said', 'The reply had status {status} and said "{said}".', { status: String(status), said })
        : msg('model.status', 'The reply had status {status}.', { status: String(status) });
  return { ...explained, cause: sentences(explained.cause, evidence), ...(status && { status }) };
}
