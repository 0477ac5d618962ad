// Failures that the provider does not explain itself.
import { formatBytes, formatDuration, msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { type Failure, failureText } from '@mcp-inspect/protocol';
import type { ModelFailure } from '../types.ts';
import { type Asked, checkAddress, checkKey } from './model-refusals.ts';

export const CANCELLED: ModelFailure = {
  code: 'cancelled',
  cause: msg('model.cancelled', 'The request to the model was stopped.'),
};

const HOW_TO_START = new Map<string | undefined, Translatable>([
  ['ollama', msg('model.start-ollama', 'Start Ollama with "ollama serve", then try again.')],
  ['llamacpp', msg('model.start-llamacpp', 'Start llama-server with a model, then try again.')],
  ['lmstudio', msg('model.start-lmstudio', 'Start the server in the Developer tab of LM Studio, then try again.')],
]);

function networkFix({ endpoint }: Asked, { code = '' }: Failure): Translatable {
  if (/CERT|SELF_SIGNED|UNABLE_TO_/.test(code)) {
    return msg(
      'model.unreachable.fix-certificate',
      'If you trust this certificate, give the PEM file of its authority with --model-ca.',
    );
  }
  if (/EPROTO|ERR_SSL|^HPE_/.test(code)) {
    return msg(
      'model.unreachable.fix-scheme',
      'Check the port, and whether the address starts with http:// or https://.',
    );
  }
  if (code === 'EPROXY')
    return msg('model.unreachable.fix-proxy', 'Check the proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY.');
  if (!endpoint.isLocal) {
    return msg(
      'model.unreachable.fix',
      'Check the address and your network. If you need a proxy to reach it, set HTTPS_PROXY.',
    );
  }
  return (
    HOW_TO_START.get(endpoint.provider?.id) ??
    msg('model.unreachable.fix-local', 'Start the server of the model, and check the port in the address.')
  );
}

export const unreachable = (asked: Asked, failure: Failure): ModelFailure => ({
  code: 'unreachable',
  cause:
    failure.code === 'ECONNREFUSED'
      ? msg('model.port-closed', 'Nothing is listening at {host}.', { host: new URL(asked.endpoint.url).host })
      : failureText(failure),
  fix: networkFix(asked, failure),
});

export const unsendableKey = (asked: Asked): ModelFailure => ({
  code: 'key-refused',
  cause: msg(
    'model.key-unsendable',
    'The API key has a space, a line break or a character that no key has, so it was not sent.',
  ),
  fix: checkKey(asked),
});

export const redirected = ({ url }: Asked, status: number, location: string): ModelFailure => ({
  code: 'wrong-address',
  status,
  cause: msg(
    'model.redirected',
    '{url} redirects to {location}. The redirect was not followed, so your key and messages did not go there.',
    { url, location: clip(location) },
  ),
  fix: msg('model.redirected.fix', 'If you trust the new address, use it as the address of the model.'),
});

export const notAnAnswer = (asked: Asked, start: string): ModelFailure => ({
  code: 'wrong-address',
  cause: /^\s*</.test(start)
    ? msg('model.web-page', '{url} answered with a web page, and not as a model API does.', { url: asked.url })
    : msg('model.other-format', 'The reply from {url} is not in the format "{api}". It starts with: {start}', {
        url: asked.url,
        api: asked.endpoint.api,
        start: clip(start.trim().replace(/\s+/g, ' '), 100),
      }),
  fix: checkAddress(asked),
});

export const noList = (asked: Asked, status: number): ModelFailure => ({
  code: 'wrong-address',
  status,
  cause: msg('model.no-list', 'There is no list of models at {url}.', { url: asked.url }),
  fix: sentences(
    checkAddress(asked),
    msg('model.no-list.fix', 'If the provider has no list, type the name of the model.'),
  ),
});

const TRY_AGAIN = msg(
  'model.stream-cut.fix',
  'Try again. If it happens again, read the log of the model server, or of any proxy before it.',
);

export const streamCut = ({ endpoint: { name } }: Asked): ModelFailure => ({
  code: 'stream-cut',
  cause: msg('model.stream-cut', 'The reply from {name} ended before the answer was complete.', { name }),
  fix: TRY_AGAIN,
});

export const streamDamaged = ({ endpoint: { name } }: Asked, data: string): ModelFailure => ({
  code: 'stream-cut',
  cause: msg('model.stream-damaged', 'Part of the answer from {name} is lost, because this event is not JSON: {data}', {
    name,
    data: clip(data, 100),
  }),
  fix: TRY_AGAIN,
});

export const stalled = ({ endpoint: { name } }: Asked, ms: number, isList: boolean): ModelFailure => ({
  code: 'stream-stalled',
  cause: msg('model.stalled', '{name} sent nothing for {duration}.', { name, duration: formatDuration(ms) }),
  fix: isList
    ? msg('model.stalled.list-fix', 'Check the address and try again, or type the name of the model.')
    : msg(
        'model.stalled.fix',
        'Try again. A model on your own machine may need fewer tools or a shorter chat to answer in time.',
      ),
});

export const requestTooLarge = (size: number, limit: number): ModelFailure => ({
  code: 'too-large',
  cause: msg('model.request-too-large', 'The request has {size}, and the limit is {limit}. It was not sent.', {
    size: formatBytes(size),
    limit: formatBytes(limit),
  }),
  fix: msg('model.request-too-large.fix', 'Start a new chat, and leave out large results and attachments.'),
});

export const replyTooLarge = (limit: number): ModelFailure => ({
  code: 'too-large',
  cause: msg('model.reply-too-large', 'The reply passed the limit of {limit}, so it was stopped.', {
    limit: formatBytes(limit),
  }),
  fix: msg(
    'model.reply-too-large.fix',
    'The model may be repeating itself. Set a token limit in the extra body, or choose another model.',
  ),
});

export const tooManyCalls = (limit: number): ModelFailure => ({
  ...replyTooLarge(0),
  cause: msg('model.too-many-calls', 'The answer has more than {limit} tool calls, so it was stopped.', { limit }),
});

export const waitLonger = (failure: ModelFailure, ms: number): ModelFailure => ({
  ...failure,
  waitMs: ms,
  fix: msg('model.wait-longer', 'The provider asks you to wait {duration}. Try again after that.', {
    duration: formatDuration(ms),
  }),
});
