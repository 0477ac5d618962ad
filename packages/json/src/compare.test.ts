import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareDecimals, isSameJson, toDecimal } from './compare.ts';
import { preview } from './preview.ts';

const compare = (a: unknown, b: unknown) => compareDecimals(toDecimal(String(a)), toDecimal(String(b)));

test('orders numbers as doubles and big integers are ordered', () => {
  const number = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.integer({ min: -20, max: 20 }));
  const agrees = (a: number | bigint, b: number | bigint) => compare(a, b) === Number(a > b) - Number(a < b);
  fc.assert(fc.property(number, number, agrees), { seed: 1, numRuns: 1000 });
  fc.assert(
    fc.property(fc.bigInt(), fc.bigInt(-2n, 2n), (a, step) => agrees(a, a + step)),
    { seed: 1 },
  );
  expect([compare('1e400', '2e399'), compare('-0', '0.0'), compare('0.10', '1E-1')]).toEqual([1, 0, 0]);
});

test('a value equals itself in any layout, and no other value', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => isSameJson(JSON.stringify(value), ` ${JSON.stringify(value, null, 2)}\n`)),
    { seed: 1 },
  );
  expect(isSameJson('{"a":1.0,"b":"\\u4e2d"}', '{"b":"中","a":1}')).toBe(true);
  for (const [a = '', b = ''] of [
    ['9007199254740993', '9007199254740992'],
    ['{"a":1,"a":1}', '{"a":1}'],
    ['{"a":1}', '{"b":1}'],
    ['[1,2]', '[2,1]'],
    ['"1"', '1'],
    ['true', 'false'],
  ])
    expect(isSameJson(a, b)).toBe(false);
});

test('a preview is one short line, with exact numbers', () => {
  expect(preview('{"id": 9007199254740993, "s": "\\u4e2d\\n", "a": [1], "o": { }, "": null}')).toBe(
    '{id: 9007199254740993, s: "中\\n", a: […], o: {}, "": null}',
  );
  expect(preview('[1.0, {"a":1}, 3, 4]', 8)).toBe('[1.0, {…}, …]');
  expect(preview(JSON.stringify(Array(1000).fill('x'.repeat(1000)))).length).toBeLessThan(200);
});
