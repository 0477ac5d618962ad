import fc from 'fast-check';
import { getNodeValue } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { syntaxTree, toPlainJson } from './jsonc.ts';

test('blanks comments, trailing commas and the byte order mark, and keeps every offset', () => {
  expect(toPlainJson('\uFEFF{"a":["//,]",/*中*/],// x\r\n}')).toBe(' {"a":["//,]"      ]       }');
});

test('gives the value that the library reads, or its first error', () => {
  const pieces = [
    '[',
    ']',
    '{"a":',
    '}',
    ',',
    '1',
    '-',
    '"/*"',
    '"\t"',
    ' ',
    '\u00a0',
    '\u2028',
    '\r',
    '//',
    '\n',
    '/*',
    '*/',
  ];
  const inside = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((each) => each.join(''));
  const property = fc.property(inside, inside, (middle, end) => {
    const [text, errors] = [`[[1${middle}]]${end.slice(0, 2)}`, []];
    const tree = syntaxTree(text, errors);
    const plain = toPlainJson(text);
    if (errors.length > 0) return void expect(plain).toEqual(errors[0]);
    expect(plain).toHaveLength(text.length);
    expect(JSON.parse(plain)).toEqual(getNodeValue(tree));
  });
  fc.assert(property, { seed: 20261231, numRuns: 5000 });
});
