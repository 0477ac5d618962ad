import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findOddities } from './oddities.ts';

const seeded = { seed: 20261225, numRuns: 200 };

test('finds nothing in what JavaScript itself wrote', () => {
  const property = fc.property(fc.jsonValue(), fc.nat(2), (value, indent) => {
    expect(findOddities(JSON.stringify(value, null, indent))).toEqual({ repeatedKeys: [], changedNumbers: [] });
  });
  fc.assert(property, seeded);
});

test('finds a repeated key and a changed number after any value', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    const before = JSON.stringify(value);
    expect(findOddities(`[${before},{"a":${before},"\\u0061":[1.0,"9007199254740993",-9007199254740993]}]`)).toEqual({
      repeatedKeys: [[1, 'a']],
      changedNumbers: [{ path: [1, 'a', 2], text: '-9007199254740993' }],
    });
  });
  fc.assert(property, seeded);
});
