import { expect, test } from 'vitest';
import { headerAnnotations } from './header-annotations.ts';

const header = (name, type = 'string') => ({ type, 'x-mcp-header': name });
const problems = (properties) => headerAnnotations({ properties }).flatMap(({ problem }) => problem?.english ?? []);

test('finds nested annotations, and not a property or a default of that name', () => {
  const properties = { a: { properties: { b: header('B') } }, 'x-mcp-header': { default: header('') } };
  expect(headerAnnotations({ properties })).toMatchObject([{ name: 'B', argument: ['a', 'b'], problem: undefined }]);
});

test.each([
  [{ a: header('') }, 'is empty'],
  [{ a: header(1) }, 'not a string'],
  [{ a: header('A\r\nB') }, 'character'],
  [{ a: header('Region'), b: header('REGION') }, 'same header'],
  [{ a: header('A', 'number') }, 'type'],
  [{ a: { items: header('A') } }, 'root'],
  [{ a: { anyOf: [header('A')] } }, 'root'],
])('refuses %j', (properties, words) => {
  expect(problems(properties)).toEqual([expect.stringContaining(words)]);
});
