import fc from 'fast-check';
import { expect, test } from 'vitest';
import { baselineText, instructionsOf, reviewable } from './baseline.ts';

const SEEDED = { seed: 1, numRuns: 300 };

test('a value stays the same, whatever the order of its keys', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string({ unit: 'binary' }), fc.jsonValue()), (value) => {
      const text = JSON.stringify(value);
      expect(JSON.parse(reviewable(text))).toEqual(JSON.parse(text));
      expect(reviewable(JSON.stringify(Object.fromEntries(Object.entries(value).reverse())))).toBe(reviewable(text));
    }),
    SEEDED,
  );
});

test('any instructions are read back exactly', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('\n', '\r', '中', '\ud800', '\u200b', '"') }), (instructions) => {
      expect(instructionsOf(baselineText({ instructions }))).toBe(instructions);
    }),
    SEEDED,
  );
});

test('numbers keep their digits, Chinese is readable, and hidden characters show', () => {
  expect(reviewable('{"z": 1.0, "a": 9007199254740993, "name": "\\u4e2d\u202e\u{e0041}"}')).toBe(
    '{"name":"中\\u202e\\udb40\\udc41","a":9007199254740993,"z":1.0}',
  );
  const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
  expect(reviewable(deep)).toBe(deep);
});
