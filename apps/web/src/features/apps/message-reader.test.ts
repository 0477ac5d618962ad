import { parsePlain } from '@mcp-inspect/json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_MESSAGE_LENGTH, paramsFault, readViewMessage } from './message-reader.ts';

const seeded = { seed: 15, numRuns: 500 };
const cloneable = fc.anything({
  withBigInt: true,
  withDate: true,
  withMap: true,
  withSet: true,
  withTypedArray: true,
  withSparseArray: true,
  withBoxedValues: true,
  withNullPrototype: true,
  maxDepth: 3,
});
const request = (params: unknown) => ({ jsonrpc: '2.0', id: 7, method: 'tools/call', params });

test('any value is read as JSON text, and only a well-formed message has no fault', () => {
  const nearly = fc.record(
    {
      jsonrpc: fc.constantFrom('2.0', 2),
      id: cloneable,
      method: fc.oneof(fc.string(), cloneable),
      params: cloneable,
      result: cloneable,
    },
    { requiredKeys: [] },
  );
  const property = fc.property(fc.oneof(cloneable, nearly), (data) => {
    const { text, fault, kind, id } = readViewMessage(data);
    expect(parsePlain(text)).not.toBeUndefined();
    if (id !== undefined) expect(parsePlain(id)).not.toBeUndefined();
    if (fault) return;
    expect(data).toHaveProperty('jsonrpc', '2.0');
    expect(kind).not.toBe('unreadable');
  });
  fc.assert(property, seeded);
});

test('a request of JSON values keeps its id and its text', () => {
  const property = fc.property(
    fc.oneof(fc.string(), fc.integer()),
    fc.dictionary(fc.string(), fc.jsonValue()),
    (id, params) => {
      const data = { ...request(params), id };
      const { fault, ...read } = readViewMessage(data);
      expect(fault).toBeUndefined();
      expect(read).toMatchObject({ kind: 'request', id: JSON.stringify(id), text: JSON.stringify(data) });
    },
  );
  fc.assert(property, seeded);
});

const cycle: Record<string, unknown> = {};
cycle.self = cycle;
const doubled = Array.from({ length: 60 }).reduce((inner) => [inner, inner], []);
const deep = Array.from({ length: 100_000 }).reduce((inner) => [inner], []);

test.each([
  ['a cycle', request(cycle), 'bridge.too-large'],
  ['shared parts that would expand for ever', request({ doubled }), 'bridge.too-large'],
  ['deep nesting', request({ deep }), 'bridge.too-large'],
  ['a huge empty array', request({ holes: new Array(2 ** 27) }), 'bridge.too-large'],
  ['a long string', request({ text: 'x'.repeat(MAX_MESSAGE_LENGTH) }), 'bridge.too-large'],
  ['a BigInt', request({ count: 1n }), 'bridge.not-json'],
  ['a Map', request({ byId: new Map() }), 'bridge.not-json'],
  ['NaN', request({ ratio: Number.NaN }), 'bridge.not-json'],
  ['JSON in a string', JSON.stringify(request({})), 'bridge.as-string'],
])('%s is a fault that can still be answered', (_name, data, code) => {
  const { kind, id, fault } = readViewMessage(data);
  expect([kind, id, fault?.code]).toEqual(['request', '7', code]);
});

test('a wrong parameter is named', () => {
  const content = { type: 'text', text: 'hi' };
  expect(paramsFault('ui/message', { role: 'user', content })?.params).toMatchObject({ name: 'content' });
  expect(paramsFault('ui/message', { role: 'user', content: [content] })).toBeUndefined();
  expect(paramsFault('ui/notifications/size-changed', { height: '300px' })?.params).toMatchObject({ name: 'height' });
  expect(paramsFault('constructor', {})).toBeUndefined();
});
