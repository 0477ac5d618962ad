import { expect, test } from 'vitest';
import { readHeaderAnnotations } from './header-annotations.ts';

const header = (name, type = 'string') => ({ type, 'x-mcp-header': name });

test('finds nested annotations, and takes no data or property name for one', () => {
  const properties = {
    region: header('Region'),
    nested: { properties: { id: header('Id', 'integer') }, default: header('Data'), examples: [header('')] },
    'x-mcp-header': { type: 'string' },
  };
  expect(readHeaderAnnotations({ properties })).toEqual({
    headers: [
      { name: 'Region', keys: ['region'] },
      { name: 'Id', keys: ['nested', 'id'] },
    ],
    faults: [],
  });
});

test.each([
  [{ a: header('') }, /not empty/],
  [{ a: header(7) }, /must be a string/],
  [{ a: header('A B') }, /header's name/],
  [{ a: header('A\n') }, /header's name/],
  [{ a: header('地区') }, /header's name/],
  [{ a: header('A', 'number') }, /string, integer or boolean/],
  [{ a: header('A'), b: header('a') }, /already has/],
  [{ a: { items: header('A') } }, /"properties" alone/],
  [{ a: { anyOf: [{ properties: { b: header('A') } }] } }, /"properties" alone/],
  [{ a: { $defs: { b: header('A') } } }, /"properties" alone/],
])('refuses %j', (properties, reason) => {
  expect(readHeaderAnnotations({ properties }).faults).toMatchObject([{ reason: expect.stringMatching(reason) }]);
});
