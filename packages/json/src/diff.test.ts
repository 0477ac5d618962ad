import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffJson } from './diff.ts';

const changed = (before, after) =>
  diffJson(before, after).lines.flatMap((line) =>
    line.sign === '-' || line.sign === '+' ? `${line.sign}${line.text.join('|').trim()}` : [],
  );

test('shows what JSON.parse would hide', () => {
  expect(changed('{"id":9007199254740993}', '{"id":9007199254740992}')).toEqual([
    '-"id": 900719925474099|3|',
    '+"id": 900719925474099|2|',
  ]);
  expect(changed('[1.0]', '[1]')).toEqual(['-1|.0|', '+1||']);
  expect(changed('{"a":1,"a":2}', '{"a":2}')).toEqual(['-"a": 1,||']);
  expect(changed('{ "a" : 1 }', '{"a":1}')).toEqual([]);
});

test('compares a text line by line, and splits no character', () => {
  expect(changed('"a\\nb 😀\\nc\\\\n"', '"a\\nb 😁\\nc\\\\n"')).toEqual(['-b |😀|\\n', '+b |😁|\\n']);
});

test('stays small for huge values, and still finds the difference', () => {
  const long = (middle) => JSON.stringify(`${'a'.repeat(3e6)}${middle}${'b'.repeat(3e6)}`);
  const huge = diffJson(long('x'), long('y'));
  expect(huge).toMatchObject({ limit: 'size', lines: [{ text: { 1: 'x' } }, { text: { 1: 'y' } }] });
  expect(JSON.stringify(huge).length).toBeLessThan(1000);

  const list = (start) => JSON.stringify(Array.from({ length: 5000 }, (_, index) => start + index));
  const unlike = diffJson(list(0), list(10_000));
  expect(unlike).toMatchObject({ limit: 'edits', removed: 5000, added: 5000 });
  expect(unlike.lines).toHaveLength(1000);
  expect(diffJson(list(0), list(1)).lines.length).toBeLessThan(20);
});

test('has lines exactly when the values differ', () => {
  const json = fc.json({ maxDepth: 2 });
  const isTruthful = (one, other) => changed(one, other).length > 0 === (one !== other);
  fc.assert(fc.property(json, json, isTruthful), { seed: 20261225, numRuns: 200 });
});
