import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sse, streamOf } from '../../../../e2e/support/model-streams.ts';
import { MODEL_FORMATS, type ModelFormat } from '../types.ts';
import { TurnReader } from './turn-reader.ts';

const SEEDED = { seed: 14, numRuns: 100 };

function read(api: ModelFormat, chunks: string[]) {
  const reader = new TurnReader(api, 'm', 7);
  for (const chunk of chunks) reader.feed(chunk);
  reader.end();
  return reader.turn();
}

function cutAt(text: string, cuts: number[]): string[] {
  const ends = [...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length];
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end));
}

const words = fc.string({ unit: 'grapheme', maxLength: 30 });
const call = fc.record({
  name: fc.constantFrom('a', 'b'),
  arguments: fc.tuple(fc.bigInt(), words).map(([id, note]) => `{"id":${id}, "note":${JSON.stringify(note)}}`),
});
const said = fc.record({ text: words, reasoning: words, calls: fc.array(call, { maxLength: 3 }) });

describe.each(MODEL_FORMATS)('%s', (api) => {
  test('any split into chunks, with any line ending, gives what was said', () => {
    const eol = fc.constantFrom('\n', '\r\n', '\r');
    fc.assert(
      fc.property(said, eol, fc.array(fc.nat()), (answer, ending, cuts) => {
        const stream = streamOf(api, answer).join('');
        const turn = read(api, cutAt(`\uFEFF: hello\n\n${stream}`.replaceAll('\n', ending), cuts));
        expect(turn).toMatchObject({ ...answer, stopReason: answer.calls.length > 0 ? 'tools' : 'end' });
        expect(turn).toEqual(read(api, [stream]));
      }),
      SEEDED,
    );
  });

  test('a stream that is cut gives the start of the text, and is whole only if all of it came', () => {
    fc.assert(
      fc.property(said, fc.nat(), (answer, cut) => {
        const turn = read(api, cutAt(streamOf(api, answer).join(''), [cut]).slice(0, 1));
        expect(answer.text.startsWith(turn.text)).toBe(true);
        if (turn.stopReason) expect(turn).toMatchObject(answer);
      }),
      SEEDED,
    );
  });

  test('garbage, and any value in place of any member, never throws and leaves valid JSON to send back', () => {
    const events = streamOf(api, { text: 'Hi', reasoning: 'Hm', calls: [{ name: 'a', arguments: '{"b":1}' }] });
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom<unknown>([null], [1], ['a'], { toString: 1 }),
    );
    fc.assert(
      fc.property(fc.dictionary(fc.nat(80).map(String), value), fc.string({ unit: 'binary' }), (changes, noise) => {
        let position = 0;
        const replace = (_: string, old: unknown) => (String(++position) in changes ? changes[position] : old);
        const damaged = events.map((event) =>
          event.replace(/\{.*\}/, (data) => JSON.stringify(JSON.parse(data, replace))),
        );
        for (const chunks of [damaged, [noise, ...damaged], [JSON.stringify(changes)]]) {
          const { raw, text, calls } = read(api, chunks);
          expect([text, ...calls.flatMap(Object.values)].every((each) => typeof each === 'string')).toBe(true);
          JSON.parse(raw?.text ?? '{}');
        }
      }),
      { ...SEEDED, numRuns: 400 },
    );
  });

  test('a damaged stream reads the same at any split, and its deltas add up to its text', () => {
    const noise = fc.constantFrom('', '\n', '\r', '\r\n', ' ', '\uFEFF', ':', 'data:', 'error: x', '{', '"', '[DONE]');
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(40), noise), { maxLength: 4 });
    const eol = fc.constantFrom('\n', '\r\n', '\r');
    fc.assert(
      fc.property(said, eol, edits, fc.array(fc.noBias(fc.nat())), (answer, ending, changes, cuts) => {
        let body = streamOf(api, answer).join('').replaceAll('\n', ending);
        for (const [place, length, text] of changes) {
          const at = place % (body.length + 1);
          body = body.slice(0, at) + text + body.slice(at + length);
        }
        const reader = new TurnReader(api, 'm', 7);
        let shown = '';
        for (const chunk of cutAt(body, cuts)) {
          reader.feed(chunk);
          shown += reader.answer.takeDelta().text;
        }
        reader.end();
        const whole = read(api, [body]);
        expect(reader.turn()).toEqual(whole);
        expect(read(api, [...body])).toEqual(whole);
        expect(shown + reader.answer.takeDelta().text).toBe(whole.text);
      }),
      SEEDED,
    );
  });

  test('events that are dropped, repeated or out of order leave calls with ids of their own, and valid JSON', () => {
    fc.assert(
      fc.property(said, fc.array(fc.noBias(fc.nat()), { size: 'medium' }), (answer, order) => {
        const events = streamOf(api, answer);
        const { calls, raw } = read(
          api,
          order.map((at) => events[at % events.length]),
        );
        expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).toBe(calls.length);
        JSON.parse(raw?.text ?? '{}');
      }),
      SEEDED,
    );
  });
});

const delta = (fields: object) => ({ choices: [{ delta: fields }] });
const piece = (fields: object, name: string | undefined, text: unknown) =>
  delta({ tool_calls: [{ ...fields, function: { name, arguments: text } }] });
const STOP = { choices: [{ delta: {}, finish_reason: 'stop' }] };
const none = undefined;

describe('quirks of Chat Completions', () => {
  test.each<[string, object[]]>([
    ['no index', [piece({ id: 'x' }, 'f', '{"n"'), piece({}, none, ':1}'), piece({ id: 'y' }, 'f', '{"n":2}')]],
    [
      'an index that is always 0',
      [piece({ index: 0, id: 'x' }, 'f', '{"n":1}'), piece({ index: 0, id: 'y' }, 'f', '{"n":2}')],
    ],
    ['no id and no index', [piece({}, 'f', '{"n":1}'), piece({}, 'f', '{"n":2}')]],
    [
      'no id, index 0, and the name apart',
      [piece({ index: 0 }, 'f', '{"n":1}'), piece({ index: 0 }, 'f', ''), piece({ index: 0 }, none, '{"n":2}')],
    ],
    ['one id for all', [piece({ index: 0, id: 'x' }, 'f', '{"n":1}'), piece({ index: 1, id: 'x' }, 'f', '{"n":2}')]],
    [
      'an empty id and name on later pieces',
      [
        piece({ index: 0, id: 'x' }, 'f', '{"n"'),
        piece({ index: 0, id: '' }, '', ':1}'),
        piece({ index: 1, id: 'y' }, 'f', '{"n":2}'),
      ],
    ],
    [
      'the name on every piece',
      [
        piece({ index: 0 }, 'f', '{"n"'),
        piece({ index: 0 }, 'f', ':1}'),
        piece({ index: 0 }, 'f', ''),
        piece({ index: 1 }, 'f', '{"n":2}'),
      ],
    ],
    [
      'interleaved calls',
      [
        piece({ index: 0, id: 'x' }, 'f', '{"n"'),
        piece({ index: 1, id: 'y' }, 'f', '{"n":2}'),
        piece({ index: 0 }, none, ':1}'),
      ],
    ],
    ['arguments as an object', [piece({ index: 0 }, 'f', { n: 1 }), piece({ index: 1 }, 'f', { n: 2 })]],
  ])('two calls with %s, and "stop"', (_, events) => {
    const { calls, stopReason } = read('chat', sse(...events, STOP));
    expect(calls.map((each) => each.name + each.arguments)).toEqual(['f{"n":1}', 'f{"n":2}']);
    expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).toBe(2);
    expect(stopReason).toBe('tools');
  });

  test('an event with 100,000 calls is read only until they are too many', () => {
    const calls = Array.from({ length: 100_000 }, (_, at) => ({ id: `id_${at}`, function: { name: 'f' } }));
    expect(read('chat', sse(delta({ tool_calls: calls }))).calls).toHaveLength(201);
  });

  test('long arguments with the name on every piece stay one call', () => {
    const pieces = ['{"rows":[{}', ...Array(20_000).fill(',{"n":1}'), ']}'];
    const { calls } = read('chat', sse(...pieces.map((text) => piece({ index: 0 }, 'f', text))));
    expect(calls).toMatchObject([{ name: 'f', arguments: pieces.join('') }]);
  });

  test('unknown members go back as they came, and streamed ones joined', () => {
    const detail = (fields: object) => delta({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] });
    const { raw } = read(
      'chat',
      sse(
        '{"choices":[{"delta":{"reasoning_content":"","trace":9007199254740993}}]}',
        detail({ text: 'A', signature: '' }),
        detail({ text: 'B', signature: 'signed' }),
        piece({ id: 'x', index: 0, extra_content: { google: { thought_signature: 'g' } } }, 'f', '{'),
        '[DONE]',
      ),
    );
    expect(raw?.text).toBe(
      '{"role":"assistant","content":"","reasoning_content":"","trace":9007199254740993,' +
        '"reasoning_details":[{"type":"reasoning.text","index":0,"signature":"signed","text":"AB"}],' +
        '"tool_calls":[{"id":"x","type":"function","function":{"name":"f","arguments":"{"},"extra_content":{"google":{"thought_signature":"g"}}}]}',
    );
  });
});

test('a damaged event that ends in CR is noticed at any split', () => {
  const body = `data: ${JSON.stringify(STOP)}\r\rdata: {"choi\r\rdata`;
  for (const chunks of [[body], [...body], [body.slice(0, -4)]])
    expect(read('chat', chunks).stopReason).toBeUndefined();
});

const BIG = '{"id": 1234567890123456789}';

test.each<[ModelFormat, string]>([
  ['chat', `{"choices":[{"message":{"content":null,"tool_calls":[{"function":{"name":"f","arguments":${BIG}}}]}}]}`],
  [
    'responses',
    `{"status":"completed","error":null,"output":[{"type":"function_call","name":"f","arguments":${JSON.stringify(BIG)}}]}`,
  ],
  [
    'anthropic',
    `{"type":"message","content":[{"type":"tool_use","name":"f","input":${BIG}}],"stop_reason":"tool_use"}`,
  ],
  [
    'gemini',
    `[{"candidates":[{"content":{"parts":[{"functionCall":{"name":"f","args":${BIG}}}]},"finishReason":"STOP"}]}\n]`,
  ],
])('an unstreamed answer in the format %s keeps every digit', (api, body) => {
  expect(read(api, [...body])).toMatchObject({
    stopReason: 'tools',
    calls: [{ id: 'call_7_1', name: 'f', arguments: BIG }],
  });
});

test.each<[ModelFormat, object, string]>([
  ['chat', { choices: [{ delta: {}, finish_reason: 'length' }] }, 'length'],
  ['chat', { choices: [{ delta: {}, finish_reason: 'content_filter' }] }, 'filtered'],
  ['responses', { type: 'response.incomplete', response: { status: 'incomplete' } }, 'length'],
  ['anthropic', { type: 'message_delta', delta: { stop_reason: 'max_tokens' } }, 'length'],
  ['anthropic', { type: 'message_delta', delta: { stop_reason: 'refusal' } }, 'filtered'],
  ['gemini', { candidates: [{ finishReason: 'MAX_TOKENS' }] }, 'length'],
  ['gemini', { promptFeedback: { blockReason: 'SAFETY' } }, 'filtered'],
])('%s: %j stops with %s', (api, event, reason) => {
  expect(read(api, sse(event)).stopReason).toBe(reason);
});

test('input tokens include those from the cache, and output tokens the reasoning', () => {
  const start = { type: 'message_start', message: { usage: { input_tokens: 3, cache_read_input_tokens: 90 } } };
  const end = { type: 'message_delta', usage: { input_tokens: 0, output_tokens: 8 } };
  expect(read('anthropic', sse(start, end)).usage).toEqual({ input: 93, cached: 90, output: 8 });
  const usageMetadata = { promptTokenCount: 5, candidatesTokenCount: 2, thoughtsTokenCount: 30 };
  expect(read('gemini', sse({ usageMetadata })).usage).toEqual({ input: 5, output: 32, reasoning: 30 });
});
