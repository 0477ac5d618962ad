import { expect, test } from 'vitest';
import { findTable, MAX_COLUMNS } from './find-table.ts';
import { repeatsStructured } from './repeated-text.ts';
import { sortRows } from './sort-rows.ts';

test('finds the longest list of like objects, and says whether the value holds more', () => {
  const list = '[{"a":1},{"a":2,"b":3}]';
  expect(findTable(list)).toMatchObject({ path: [], columns: ['a', 'b'], isWhole: true });
  expect(findTable(`{"result":${list}}`)).toMatchObject({ path: ['result'], isWhole: true });
  expect(findTable(`{"x":${list},"data":{"rows":[{"c":1},{"c":1},{"c":1}]}}`)).toMatchObject({
    path: ['data', 'rows'],
    isWhole: false,
  });
});

test('makes no table that would lose a value or be mostly empty', () => {
  const wide = Object.fromEntries(Array.from({ length: MAX_COLUMNS + 1 }, (_, at) => [`k${at}`, at]));
  const lists = ['[{"a":1}]', '[{"a":1},2]', '[{"a":1},{"b":1}]', '[{"a":1,"a":2},{"a":1}]', '[[1],[2]]', '"[]"'];
  for (const list of [...lists, JSON.stringify([wide, wide])]) expect(findTable(list)).toBeUndefined();
});

test('sorts exactly and stably, with empty cells last in both directions', () => {
  const cells = [
    'null',
    '9007199254740993',
    '"item 10"',
    '9007199254740992',
    undefined,
    '"item 9"',
    '1.0',
    '1',
    '"-2.5"',
  ];
  const rows = cells.map((cell) => new Map(cell ? [['n', cell]] : []));
  expect(sortRows(rows, { column: 'n', direction: 'ascending' })).toEqual([8, 6, 7, 3, 1, 5, 2, 0, 4]);
  expect(sortRows(rows, { column: 'n', direction: 'descending' })).toEqual([2, 5, 1, 3, 6, 7, 8, 0, 4]);
});

const block = (text: string, more = {}) => JSON.stringify({ type: 'text', text, ...more });

test.each([
  [true, [block('{\n  "b": 2.0,\n  "a": 1\n}')], '{"a":1,"b":2}'],
  [true, [block('你好', { annotations: null })], '{"result":"你好"}'],
  [true, [block('42')], '{"result":42}'],
  [true, [block('{"a":1}'), block('b')], '{"result":[{"a":1},"b"]}'],
  [false, [block('{"id":9007199254740992}')], '{"id":9007199254740993}'],
  [false, [block('{"a":1}'), block('And a warning.')], '{"a":1}'],
  [false, [block('{"a":1}', { annotations: { priority: 1 } })], '{"a":1}'],
  [false, [block('{"a":1} and more')], '{"a":1}'],
  [false, [block('1')], '{"result":1,"unit":"m"}'],
  [false, [block('')], '{"result":0}'],
  [false, [], '{"result":[]}'],
])('repeats: %s for %j and %s', (expected, blocks, structured) => {
  expect(repeatsStructured(blocks, structured)).toBe(expected);
});
