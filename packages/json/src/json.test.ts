import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { abridge } from './abridge.ts';
import { objectText, withDefaults, withMember } from './compose.ts';
import { compact, indent } from './format.ts';
import { formatPath, fromPointer, toPointer } from './path.ts';
import { nestingDepth } from './scan.ts';
import { eachMember, itemsOf, membersOf, rangesOfItems, sliceAt } from './slices.ts';
import { findSyntaxProblem } from './syntax.ts';

const seeded = { seed: 20261225, numRuns: 300 };
const ODD = '{"big":9007199254740993, "float":1.0,"huge":1e400,"dup":"a","dup":"b\\\\","list":[ -0, {"q":"\\"]"} ]}';
const DEEP = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;

describe('slices', () => {
  test('keep digits, order and repeated keys', () => {
    expect(membersOf(ODD).slice(0, 5)).toEqual([
      ['big', '9007199254740993'],
      ['float', '1.0'],
      ['huge', '1e400'],
      ['dup', '"a"'],
      ['dup', '"b\\\\"'],
    ]);
    expect(sliceAt(ODD, ['list', 1, 'q'])).toBe('"\\"]"');
    expect(sliceAt(ODD, ['dup'])).toBe('"b\\\\"');
    expect(sliceAt(ODD, ['big', 'none'])).toBeUndefined();
  });

  test('agree with JSON.parse on any array, however it is spaced', () => {
    const property = fc.property(fc.array(fc.jsonValue()), fc.nat(4), (values, spaces) => {
      const items = itemsOf(JSON.stringify(values, null, spaces));
      expect(items.map(compact)).toEqual(values.map((value) => JSON.stringify(value)));
    });
    fc.assert(property, seeded);
  });

  test("locate a list's items, also after an equal list under another key", () => {
    const property = fc.property(fc.array(fc.jsonValue(), { maxLength: 4 }), fc.nat(4), (list, spaces) => {
      const text = JSON.stringify({ other: { list }, list }, null, spaces);
      const ranges = rangesOfItems(text, 'list');
      expect(ranges.map(({ start, end }) => text.slice(start, end))).toEqual(itemsOf(sliceAt(text, ['list'])));
      for (const { start } of ranges) expect(start).toBeGreaterThan(JSON.stringify({ other: { list } }).length);
    });
    fc.assert(property, seeded);
  });

  test('find any key of an object, with or without escapes', () => {
    const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.nat(4), (object, spaces) => {
      const text = JSON.stringify(object, null, spaces);
      expect(membersOf(text)).toEqual([...eachMember(text)]);
      for (const [key, value] of Object.entries(object))
        expect(compact(sliceAt(text, [key]))).toBe(JSON.stringify(value));
    });
    fc.assert(property, seeded);
    expect(sliceAt('{"a":1,"\\u0061":2}', ['a'])).toBe('2');
  });
});

describe('layout', () => {
  test('matches JSON.stringify on any value', () => {
    const property = fc.property(fc.jsonValue(), (value) => {
      expect(indent(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
    });
    fc.assert(property, seeded);
  });

  test('changes only white space', () => expect(compact(indent(ODD))).toBe(ODD.replaceAll(' ', '')));

  test('stays linear for deep nesting', () => {
    expect(nestingDepth(DEEP)).toBe(100_000);
    expect(indent(DEEP).length).toBeLessThan(DEEP.length + 10_000);
  });
});

test('composing leaves the other members as they were', () => {
  expect(withMember('{"a":1.0,"b":2}', 'b', '1e3')).toBe('{"a":1.0,"b":1e3}');
  expect(withMember('{"a":1.0,"b":2}', 'b', undefined)).toBe('{"a":1.0}');
  expect(withDefaults('{"a":1.0}', { a: '2', c: '3' })).toBe('{"a":1.0,"c":3}');
  expect(objectText([['__proto__', '1']])).toBe('{"__proto__":1}');
});

describe('abridge', () => {
  test('names what it cut and keeps short neighbours', () => {
    const data = JSON.stringify('é\n'.repeat(5000));
    const { text, cuts } = abridge(`{"content":[{"data":${data},"mimeType":"image/png"}],"n":1.0}`, 1000);
    expect(cuts).toEqual([{ path: ['content', 0, 'data'], length: data.length }]);
    expect(text).toMatch(/"mimeType":"image\/png"}],"n":1.0}$/);
  });

  test('always gives valid JSON, and the original when it reports no cut', () => {
    const values = fc.array(fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary', size: 'large' })));
    const property = fc.property(values, fc.nat(600), (value, budget) => {
      const { text, cuts } = abridge(JSON.stringify(value), budget);
      expect(findSyntaxProblem(text)).toBeUndefined();
      if (cuts.length === 0) expect(text).toBe(JSON.stringify(value));
    });
    fc.assert(property, seeded);
  });

  test('bounds deep nesting', () => expect(nestingDepth(abridge(DEEP, 1000).text)).toBe(65));
});

test('a syntax problem has a place', () => {
  expect(findSyntaxProblem('{\n  "a": }')).toMatchObject({
    message: { english: 'value expected' },
    line: 2,
    column: 8,
  });
  expect(findSyntaxProblem('['.repeat(100_000))?.message.english).toBe('not valid JSON');
});

test('paths', () => {
  expect(formatPath(['result', 'content', 0, 'a.b', '备注'])).toBe('result.content[0]["a.b"].备注');
  expect(fromPointer(toPointer(['a/b', '~1', '']))).toEqual(['a/b', '~1', '']);
});
