import fc from 'fast-check';
import { expect, test } from 'vitest';
import { closePartialJson } from './partial-json.ts';

test.each([
  ['{"city":"北', '{"city":"北"}'],
  ['{"id":9007199254740993,"ta', '{"id":9007199254740993}'],
  ['{"a":[1,{"b":tr', '{"a":[1,{}]}'],
  ['{"a":"x\\', '{"a":"x"}'],
  ['{"a":"x\\\\', '{"a":"x\\\\"}'],
  ['{"a":"x\\ud83d\\ude', '{"a":"x"}'],
  ['{"a":', '{}'],
  ['', undefined],
  ['[1,', undefined],
  ["{'a':1,", undefined],
])('%s closes as %s', (start, closed) => expect(closePartialJson(start)).toBe(closed));

test('every start of an object can be closed, and the whole of it stays as it is', () => {
  const objects = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }), { maxKeys: 4 });
  const property = fc.property(objects, fc.constantFrom(0, 1), (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    for (let end = 1; end < text.length; end++) expect(closePartialJson(text.slice(0, end))).toBeDefined();
    expect(closePartialJson(text)).toBe(text);
  });
  fc.assert(property, { seed: 15, numRuns: 100 });
});

test('many values at a great depth are closed', () => {
  const start = `{"a":${'['.repeat(100_000)}${'[],'.repeat(100_000)}[]`;
  expect(closePartialJson(start) === `${start}${']'.repeat(100_000)}}`).toBe(true);
});
