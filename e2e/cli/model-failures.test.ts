import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { type ModelFailureCode, PROVIDERS, textPart } from '@mcp-inspect/model';
import type { ModelOptions } from '@mcp-inspect/model/node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inRepo } from '../support/index.ts';
import { startMock } from '../support/mock-http.ts';
import { errorReply, FORMATS, type Reply, sse, startAimock, startScriptedModel, streamOf } from '../support/model.ts';
import { openModel, tool, user } from '../support/model-client.ts';
import { owned } from '../support/vitest.ts';

const KEY = 'zq-7f3a9c1e5b2d8f4a6c0e';
const tools = [
  tool('list', '{"type":"object","properties":{"n":{"anyOf":[{"type":"integer"},{"type":"null"}]}}}'),
  tool('find', '{"type":"object","properties":{"id":{"type":"string","pattern":"\\\\d+"}}}'),
  tool('tag', '{"type":"object","propertyNames":{"maxLength":3},"anyOf":[{"required":["id"]}]}'),
];

async function open(script: Reply[], options: Partial<ModelOptions> = {}, api: (typeof FORMATS)[number] = 'chat') {
  const server = await owned(startScriptedModel(script));
  return { server, ...openModel({ choice: server.choice(api), key: KEY, retries: 0, ...options }) };
}

const error = (message: string, more = {}) => ({ error: { message, ...more } });
const finishing = (reason: string) => sse({ choices: [{ delta: {}, finish_reason: reason }] }, '[DONE]').join('');
const qwenQuota = (start: string) =>
  error(`${start}. See https://help.aliyun.com/zh/model-studio/error-code#token-limit`, { code: 'insufficient_quota' });
const kimi = (details: string) =>
  `tools.function.parameters is not a valid moonshot flavored json schema, details: <At path ${details}>`;

test.each<[ModelFailureCode, number, object | string]>([
  ['key-refused', 401, error('Authentication Fails')],
  ['key-refused', 400, [error('API key not valid.', { code: 400, details: [{ reason: 'API_KEY_INVALID' }] })]],
  ['forbidden', 403, error('Country, region, or territory not supported')],
  ['no-credit', 402, error('Insufficient Balance')],
  ['no-credit', 429, error('You exceeded your current quota', { code: 'insufficient_quota' })],
  ['no-credit', 400, error('Your credit balance is too low to access the API.')],
  ['no-credit', 429, error('余额不足或无可用资源包,请充值。', { code: '1113' })],
  ['rate-limit', 429, error('You exceeded your current quota', { code: 429, status: 'RESOURCE_EXHAUSTED' })],
  ['context-full', 400, error("This model's maximum context length is 65536 tokens.")],
  ['context-full', 400, error('prompt is too long: 210000 tokens > 200000 maximum')],
  ['context-full', 400, error('the request exceeds the available context size')],
  ['context-full', 400, error('input length and `max_tokens` exceed context limit: 195000 + 8192 > 200000')],
  ['context-full', 400, error('tokens in request more than max tokens allowed', { code: '1210' })],
  ['context-full', 400, error("This model's maximum prompt length is 131072 but the request contains 537812 tokens")],
  ['context-full', 200, finishing('model_context_window_exceeded')],
  ['provider-error', 200, finishing('network_error')],
  ['provider-error', 200, finishing('insufficient_system_resource')],
  ['key-refused', 403, error('Your API key was reported as leaked.', { code: 403, status: 'PERMISSION_DENIED' })],
  ['rate-limit', 429, qwenQuota('Allocated quota exceeded')],
  ['no-credit', 429, qwenQuota('Free allocated quota exceeded')],
  ['too-large', 429, error('Request too large for m in organization o on tokens per min (TPM): Limit 3, Requested 4.')],
  ['call-malformed', 500, error(`error parsing tool call: raw='{"rate_limit":', err=unexpected end of JSON input`)],
  ['call-malformed', 400, error('parameters for tool find did not match schema', { code: 'tool_use_failed' })],
  ['unknown-model', 400, error('The supported API model names are a or b, but you passed x.')],
  ['unknown-model', 404, { error: 'model "x" not found, try pulling it first' }],
  ['unknown-model', 404, { type: 'error', error: { type: 'not_found_error', message: 'model: x' } }],
  ['unknown-model', 400, error('Model Not Exist')],
  ['wrong-address', 404, '404 page not found'],
  ['wrong-address', 200, '<!doctype html><title>Chat</title>'],
  ['wrong-address', 200, { error: 'Unexpected endpoint or method. (POST /chat/completions). Returning 200 anyway' }],
  ['wrong-address', 200, { jsonrpc: '2.0', result: {} }],
  ['tools-unsupported', 400, error('gemma:2b does not support tools')],
  ['images-unsupported', 400, error('unknown variant `image_url`, expected `text`')],
  ['request-refused', 400, error('Unsupported parameter: temperature')],
  ['provider-error', 529, error('Overloaded')],
  ['provider-error', 502, '<html>Bad gateway</html>'],
  ['stream-cut', 200, ''],
  ['stream-cut', 200, 'data: {"choi'],
])('%s: status %i with %j', async (code, status, body) => {
  const { complete, exchange, view } = await open([errorReply(status, body)]);
  const { seq, failure, turn } = await complete({ tools });
  expect({ failure, turn }).toMatchObject({ failure: { code, fix: { code: expect.any(String) } }, turn: undefined });
  expect(exchange(seq)?.failure?.cause.english).toBe(failure?.cause.english);
  expect(view.conversation.rows.status(1)).toBe('error');
});

test.each<[string, string | undefined, boolean]>([
  ["Invalid schema for function 'tag': array schema missing items.", 'tag', false],
  ['tools.1.custom.input_schema: JSON schema is invalid.', 'find', false],
  ['Unknown name "x" at \'tools[0].function_declarations[2].parameters\': Cannot find field.', 'tag', false],
  ['JSON schema conversion failed: Pattern must start with ^ and end with $', 'find', true],
  ['The schema keyword propertyNames is not supported', 'tag', true],
  ["Invalid schema for function 'find': In context=('properties', 'rate_limit'), missing items.", 'find', false],
  [
    JSON.stringify([{ code: 'invalid_type', path: [2, 'function', 'parameters', 'properties'] }], null, 2),
    'tag',
    false,
  ],
  [kimi("'properties.id': conflicting keywords found"), 'find', true],
  [kimi("'root': when using anyOf, type should be defined in anyOf items"), 'tag', true],
  ['Invalid schema: "type" is wrong', undefined, false],
])('a refused schema: %s', async (message, name, isGuess) => {
  const { failure } = await (await open([errorReply(400, error(message))])).complete({ tools });
  expect([failure?.code, failure?.tool, !!failure?.toolIsGuess]).toEqual(['schema-refused', name, isGuess]);
  expect(failure?.cause.english.includes('guess')).toBe(isGuess);
});

test('too many tools are not blamed on one of them', async () => {
  const { complete } = await open([errorReply(400, error("Invalid 'tools': array too long.", { param: 'tools' }))]);
  expect((await complete({ tools })).failure?.cause.english).toContain('does not take 3 tools');
});

test('a refused parameter of ours comes with the extra body that removes it', async () => {
  const { complete } = await open([
    errorReply(400, error('Encrypted content is not supported.', { param: 'include' })),
  ]);
  expect((await complete()).failure?.fix?.english).toContain('{"include": null}');
});

test('silence is counted from the head of a reply, and a silent list has its own fix', async () => {
  const { origin } = await owned(
    startMock(async ({ method }, response) => {
      if (method === 'GET') return;
      await sleep(1100);
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
      await sleep(1100);
      response.end(streamOf('chat', { text: 'Late' }).join(''));
    }),
  );
  const { model, complete } = openModel({ choice: { url: `${origin}/v1`, model: 'm' }, stallMs: 2000 });
  const [reply, list] = await Promise.all([complete(), model.listModels()]);
  expect([reply.failure, reply.turn?.text]).toEqual([undefined, 'Late']);
  expect(list.failure).toMatchObject({ code: 'stream-stalled', fix: { code: 'model.stalled.list-fix' } });
});

test('a closed port names the program to start', async () => {
  const server = await startScriptedModel([]);
  await server.stop();
  const { model, complete } = openModel({ choice: { provider: 'ollama', url: server.url, model: 'm' } });
  const failure = { code: 'unreachable', cause: { code: 'model.port-closed' }, fix: { code: 'model.start-ollama' } };
  expect(await complete()).toMatchObject({ failure });
  expect(await model.listModels()).toMatchObject({ failure });
});

describe.each(FORMATS)('%s', (api) => {
  const begun = streamOf(api, { text: ['Half ', 'way'] })
    .slice(0, api === 'gemini' ? -1 : -2)
    .filter((event) => !/"stop"/.test(event));
  const inside = {
    chat: error('Out of memory', { code: 500 }),
    responses: { type: 'response.failed', response: { status: 'failed', ...error('Out of memory') } },
    anthropic: { type: 'error', ...error('Out of memory', { type: 'api_error' }) },
    gemini: error('Out of memory', { code: 500 }),
  }[api];

  test.each<[string, ModelFailureCode, Reply]>([
    ['ends early', 'stream-cut', { chunks: begun }],
    ['is reset', 'stream-cut', { chunks: begun, delayMs: 10, end: 'reset' }],
    ['stalls', 'stream-stalled', { chunks: begun, end: 'hang' }],
    ['holds an error', 'provider-error', { chunks: [...begun, ...sse(inside)], end: 'hang' }],
    ['holds a broken event', 'stream-cut', { chunks: [...begun, ...sse('{"a":'), ...streamOf(api, {}).slice(-3)] }],
  ])('a stream that %s keeps its text, and is not sent again', async (_, code, reply) => {
    const { complete, exchange, server } = await open(
      [reply],
      { retries: 2, stallMs: code === 'stream-stalled' ? 700 : undefined },
      api,
    );
    const { seq, failure, turn } = await complete();
    expect([failure?.code, turn?.text, turn?.raw]).toEqual([code, 'Half way', undefined]);
    expect(exchange(seq)?.turn).toEqual(turn);
    expect(server.requests()).toHaveLength(1);
  });

  test('aimock takes the right key, and a wrong or missing one gets its cause', async () => {
    const { mock, choice } = await owned(startAimock({ auth: { apiKeys: [KEY] } }));
    mock.onMessage('hello', { content: 'Hi' });
    const codeWith = async (key?: string) =>
      (await openModel({ choice: choice(api), variables: { MCP_INSPECT_MODEL_KEY: key } }).complete()).failure?.code;
    expect(await Promise.all([` ${KEY}\r\n`, 'wrong', undefined, '密钥'].map(codeWith))).toEqual([
      undefined,
      'key-refused',
      'key-missing',
      'key-refused',
    ]);
  });

  test('a key that the provider or the user repeats is nowhere', async () => {
    const echo = errorReply(401, error(`Incorrect API key: ${KEY}`), { 'X-Seen': KEY });
    const { complete, events, exchange } = await open([echo, { text: `It is ${KEY}.` }], {}, api);
    const results = [await complete({ messages: [user(KEY)] }), await complete()];
    expect(JSON.stringify([results, events])).not.toMatch(/7f3a9|4a6c0e/);
    expect(exchange(results[1]?.seq ?? 0)?.turn.text).toBe('It is [masked].');
  });

  test("another format's stream is a wrong address", async () => {
    const { complete } = await open(
      [{ chunks: streamOf(api === 'chat' ? 'gemini' : 'chat', { text: 'Hi' }) }],
      {},
      api,
    );
    expect((await complete()).failure?.cause.code).toBe('model.other-format');
  });
});

test.each(PROVIDERS)("$name works at another address, without its own variable's key", async ({ id, keyVariables }) => {
  const server = await owned(startScriptedModel([{ text: 'Hi' }]));
  const variables = Object.fromEntries(keyVariables.map((name) => [name, KEY]));
  const { complete } = openModel({ choice: { provider: id, url: server.url, model: 'm' }, variables });
  expect((await complete()).turn?.text).toBe('Hi');
  expect(JSON.stringify(server.seen)).not.toContain(KEY);
});

test('a redirect is not followed', async () => {
  const other = await owned(startScriptedModel([{ text: 'Hi' }]));
  const { complete } = await open([errorReply(307, '', { Location: `${other.url}/chat/completions` })]);
  expect((await complete()).failure?.cause.code).toBe('model.redirected');
  expect(other.seen).toEqual([]);
});

test('a certificate is trusted through a CA file', async () => {
  const [keyFile = '', ca = ''] = ['key', 'self-signed'].map((name) => inRepo(`e2e/fixtures/certificates/${name}.pem`));
  const tls = { key: readFileSync(keyFile, 'utf8'), cert: readFileSync(ca, 'utf8') };
  const { choice } = await owned(startScriptedModel([{ text: 'Hi' }], { tls }));
  expect((await openModel({ choice: choice() }).complete()).failure?.fix?.code).toBe(
    'model.unreachable.fix-certificate',
  );
  expect((await openModel({ choice: choice(), ca }).complete()).turn?.text).toBe('Hi');
});

test('a proxy in the environment carries the request', async () => {
  const proxy = await owned(startScriptedModel([{ text: 'Hi' }]));
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ['http_proxy', 'HTTP_PROXY', 'npm_config_http_proxy']) vi.stubEnv(name, proxy.origin);
  for (const name of ['no_proxy', 'NO_PROXY', 'npm_config_no_proxy']) vi.stubEnv(name, '');
  // Only the proxy knows this name, and it answers by itself.
  const { complete } = openModel({ choice: { url: 'http://model.test/v1', model: 'm' } });
  expect((await complete()).turn?.text).toBe('Hi');
  expect(proxy.seen[0]?.headers.host).toBe('model.test');
});

test('a compressed stream is read, even when a character is split', async () => {
  const bytes = Buffer.from(streamOf('chat', { text: '你好' }).join(''));
  const split = bytes.indexOf('你') + 1;
  const { complete } = await open([
    { chunks: [bytes.subarray(0, split), bytes.subarray(split)], delayMs: 10 },
    { chunks: [gzipSync(bytes)], headers: { 'Content-Encoding': 'gzip' } },
  ]);
  expect([(await complete()).turn?.text, (await complete()).turn?.text]).toEqual(['你好', '你好']);
});

describe('retries', () => {
  const limited = (after: string) => errorReply(429, error('Slow down'), { 'Retry-After': after });

  test('wait as asked, and stay in one exchange', async () => {
    const script = [limited('0.05'), errorReply(503, '', { 'Retry-After-Ms': '20' }), { text: 'Hi' }];
    const { complete, events, exchange, view } = await open(script, { retries: 2 });
    const attempts: unknown[] = [];
    const { seq, turn } = await complete({}, { onRetry: () => attempts.push(exchange(1)?.retry?.attempt) });
    expect(events.flatMap((event) => (event.type === 'model-retry' ? event.delayMs : []))).toEqual([50, 20]);
    expect([turn?.text, exchange(seq)?.turn.text, attempts, view.conversation.rows.count]).toEqual([
      'Hi',
      'Hi',
      [1, 2],
      1,
    ]);
  });

  test.each([
    ['Please try again in 15.834s.', 15_834],
    ['Please try again in 120ms.', 120],
    ['Please try again in 1h2m3s.', 3_723_000],
    ['please try again after 75 seconds', 75_000],
  ])('read the wait in "%s", also inside a stream', async (words, waitMs) => {
    const body = error(words, { code: 'rate_limit_exceeded' });
    const { complete } = await open([errorReply(429, body), { chunks: sse(body) }]);
    expect([await complete(), await complete()]).toMatchObject(Array(2).fill({ failure: { waitMs } }));
  });

  test.each<[string, Reply, number]>([
    ['a rate limit that stays', limited('0'), 3],
    ['a wait until tomorrow', limited(new Date(Date.now() + 86_400_000).toUTCString()), 1],
    ['no credit', errorReply(429, error('No', { code: 'insufficient_quota' })), 1],
  ])('are bounded for %s', async (_, reply, count) => {
    const { complete, server } = await open([reply], { retries: undefined });
    expect((await complete()).failure?.status).toBe(429);
    expect(server.requests()).toHaveLength(count);
  });

  test('a cancel ends a wait, or a stream, and an earlier one sends nothing', async () => {
    const { complete, server, view } = await open(
      [limited('50'), { text: 'Hi there, you', delayMs: 50, end: 'hang' }],
      { retries: 2 },
    );
    const [waiting, streaming] = [new AbortController(), new AbortController()];
    const results = [
      await complete({}, { signal: waiting.signal, onRetry: () => waiting.abort() }),
      await complete({}, { signal: streaming.signal, onDelta: () => streaming.abort() }),
      await complete({}, { signal: streaming.signal }),
    ];
    expect(results.map(({ failure }) => failure?.code)).toEqual(Array(3).fill('cancelled'));
    expect([server.requests().length, view.conversation.rows.status(2)]).toEqual([2, 'cancelled']);
  });
});

test('a request, a reply and the calls of an answer have limits', async () => {
  const calls = Array.from({ length: 201 }, () => ({ name: 'list', arguments: '{}' }));
  const { complete, server } = await open([{ calls }, { chunks: Array(33).fill(`: ${'x'.repeat(1_000_000)}\n`) }]);
  const huge = { messages: [{ role: 'user' as const, parts: [textPart('x'.repeat(32_000_000))] }] };
  const results = [await complete(huge), await complete(), await complete()];
  expect(results.map(({ failure }) => failure?.cause.code)).toEqual([
    'model.request-too-large',
    'model.too-many-calls',
    'model.reply-too-large',
  ]);
  expect(server.requests()).toHaveLength(2);
});
