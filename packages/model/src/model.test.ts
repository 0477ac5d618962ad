import { parsePlain } from '@mcp-inspect/json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { streamOf } from '../../../e2e/support/model-streams.ts';
import { requestBody } from './formats/requests.ts';
import { TurnReader } from './formats/turn-reader.ts';
import { KeyFilter, spellingsOf } from './node/model-key-filter.ts';
import { completionUrl } from './node/model-routes.ts';
import { resultParts, textPart } from './parts.ts';
import { endpointOf, keyFromVariables, PROVIDERS } from './providers.ts';
import { toolNames } from './tool-names.ts';
import { MODEL_FORMATS, type ModelChoice, type ModelMessage } from './types.ts';

const SEEDED = { seed: 14, numRuns: 200 };
const LOCAL = 'http://127.0.0.1:1';

test('every tool gets its own name that providers accept, and is found by it', () => {
  const name = fc.oneof(fc.constantFrom('a', 'a_2', 'a.b', 'a_b', '查询', '天气', 'x'.repeat(70), '1st'), fc.string());
  fc.assert(
    fc.property(fc.array(fc.record({ name, server: fc.constantFrom('one', '二', undefined) })), (given) => {
      const { tools, find } = toolNames(given);
      for (const tool of tools) {
        expect(tool.modelName).toMatch(/^[A-Za-z_][\w-]{0,63}$/);
        expect(find(tool.modelName)).toBe(tool);
      }
    }),
    SEEDED,
  );
  const { tools } = toolNames([
    { name: 'a.b' },
    { name: 'a_b' },
    { name: 'c', server: 'x' },
    { name: 'c', server: 'y' },
  ]);
  expect(tools.map(({ modelName }) => modelName)).toEqual(['a_b_2', 'a_b', 'x__c', 'y__c']);
});

test("a provider's variable is used only at that provider's own origin", () => {
  const variables = Object.fromEntries(
    PROVIDERS.flatMap(({ keyVariables }) => keyVariables).map((name) => [name, name]),
  );
  for (const { id: provider, keyVariables } of PROVIDERS) {
    expect(keyFromVariables(endpointOf({ provider }), { ...variables, MCP_INSPECT_MODEL_KEY: 'k' })?.key).toBe(
      keyVariables[0],
    );
    expect(keyFromVariables(endpointOf({ provider, url: LOCAL }), variables)).toBeUndefined();
  }
});

test.each<[Omit<ModelChoice, 'model'>, string]>([
  [{ url: `${LOCAL}/v1/` }, '/v1/chat/completions'],
  [{ url: `${LOCAL}/v1/chat/completions?api-version=1` }, '/v1/chat/completions?api-version=1'],
  [{ url: `${LOCAL}/anthropic`, api: 'anthropic' }, '/anthropic/v1/messages'],
  [{ url: LOCAL, api: 'gemini' }, '/v1beta/models/m%3F:streamGenerateContent?alt=sse'],
])('%j posts to %s', (choice, path) => {
  expect(completionUrl(endpointOf(choice), 'models/m?').href).toBe(LOCAL + path);
});

const bodyOf = (choice: Partial<ModelChoice>, messages: ModelMessage[] = []) =>
  requestBody({ model: 'm', ...choice }, endpointOf({ url: LOCAL, ...choice }), { tools: [], messages });

test('the extra body is merged as exact text, and null removes a member', () => {
  expect(
    bodyOf({ extraBody: '\uFEFF{"seed":9007199254740993,"top_p":1.0,"stream_options":{"a":1},"model":null}' }),
  ).toBe(
    '{"messages":[],"stream":true,"stream_options":{"include_usage":true,"a":1},"seed":9007199254740993,"top_p":1.0}',
  );
  expect(() => bodyOf({ extraBody: '[1]' })).toThrow('must be a JSON object');
});

test('encrypted reasoning is not asked of a model that refuses it', () => {
  expect(bodyOf({ api: 'responses', model: 'gpt-5.4' })).toContain('encrypted_content');
  expect(bodyOf({ api: 'responses', model: 'gpt-4.1' })).not.toContain('encrypted_content');
});

test('a history that was stopped halfway is mended, and DeepSeek gets its reasoning member', () => {
  const calls = [{ id: 'a', name: 'f', arguments: '' }];
  const messages: ModelMessage[] = [
    { role: 'assistant', turn: { text: '', reasoning: '', calls } },
    { role: 'user', parts: [textPart('Stop.')] },
    { role: 'assistant', turn: { text: '', reasoning: 'Cut', calls: [] } },
    { role: 'tool', callId: 'gone', name: 'g', parts: [textPart('3')] },
  ];
  expect(parsePlain(bodyOf({ provider: 'deepseek' }, messages))).toMatchObject({
    messages: [
      { role: 'assistant', reasoning_content: '', tool_calls: [{ id: 'a', function: { arguments: '{}' } }] },
      { role: 'tool', tool_call_id: 'a', content: 'The tool was not run.' },
      { role: 'user', content: 'Stop.\nResult of g: 3' },
    ],
  });
});

test('a model is given structured content only in place of text, with every digit', () => {
  const structured = '"structuredContent":{"id":1234567890123456789}';
  expect(resultParts(`{"content":[{"type":"text","text":"Hi"}],${structured}}`)).toEqual([textPart('Hi')]);
  expect(resultParts(`{"content":[{"type":"audio","data":"AA==","mimeType":"audio/wav"}],${structured}}`)).toEqual([
    textPart('{"id":1234567890123456789}'),
    textPart('[audio/wav content, left out]'),
  ]);
});

test('a key is masked however the stream and the network split it, and nothing else changes', () => {
  const key = 'sk-sk-0123/456789abcdef';
  const around = fc.array(fc.constantFrom('s', 'sk-', 'sk-sk-01', ' ', '"', '好', key), { maxLength: 8 });
  fc.assert(
    fc.property(
      fc.constantFrom(...MODEL_FORMATS),
      around,
      fc.integer({ min: 1, max: 30 }),
      fc.integer({ min: 1, max: 300 }),
      (api, words, size, chunk) => {
        const text = words.join('');
        const split = (whole: string, length: number) => whole.match(new RegExp(`.{1,${length}}`, 'gs')) ?? [];
        const filter = new KeyFilter(spellingsOf([key]));
        const reader = new TurnReader(api, 'm', 1);
        for (const each of split(streamOf(api, { text: split(text, size) }).join(''), chunk))
          reader.feed(filter.push(each));
        reader.feed(filter.end());
        reader.end();
        expect(reader.turn().text).toBe(text.replaceAll(key, '[masked]'));
      },
    ),
    SEEDED,
  );
});
