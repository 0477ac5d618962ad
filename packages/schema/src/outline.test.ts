import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlineOf } from './outline.ts';

const object = (properties: object, rest?: object) => ({ type: 'object', properties, ...rest });
const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const linesOf = (schema: object, depth = 20) =>
  outlineOf(JSON.stringify(schema), depth).lines.map(({ depth, name, type, notes }) =>
    ['  '.repeat(depth) + name, type, ...notes.map(({ english }) => english)].join('; '),
  );

test('lists nested fields, items, map values and variants', () => {
  const pet = { oneOf: [object({ kind: { const: 'cat' } }), object({ kind: { const: 'dog' } })] };
  const tags = { type: 'array', items: { enum: ['a', 1] } };
  const scores = {
    type: 'object',
    propertyNames: { enum: ['x'] },
    additionalProperties: { type: 'integer', minimum: 0 },
  };
  expect(linesOf(object({ pet, tags, scores, note: { type: ['string', 'null'] } }))).toEqual([
    'pet; object',
    '  | cat; object',
    '    kind; "cat"',
    '  | dog; object',
    '    kind; "dog"',
    'tags; array',
    '  []; "a" | 1',
    'scores; map; keys "x"',
    '  *; integer; ≥ 0',
    'note; string | null',
  ]);
});

test('a structure that repeats or contains itself is listed once', () => {
  const $defs = { Tree: object({ label: { type: 'string' }, next: ref('Tree') }) };
  expect(linesOf(object({ one: ref('Tree'), two: ref('Tree'), all: { $ref: '#' } }, { $defs }))).toEqual([
    'one; object',
    '  label; string',
    '  next; object; same fields as one',
    'two; object; same fields as one',
    'all; object; same fields as the top level',
  ]);
});

test('says when the depth left fields out', () => {
  const schema = JSON.stringify(object({ a: object({ b: { type: 'string' } }) }));
  expect([1, 2].map((depth) => outlineOf(schema, depth).isComplete)).toEqual([false, true]);
});

test('any schema has a finite outline, however its parts refer to each other', () => {
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(ref('A'), ref('B'), { $ref: '#' }, { type: 'string' }, true, null),
      fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('schema')).map((properties) => object(properties)),
      fc.dictionary(fc.constantFrom('items', 'additionalProperties', 'propertyNames'), tie('schema')),
      fc.dictionary(fc.constantFrom('anyOf', 'allOf', 'prefixItems'), fc.array(tie('schema'), { maxLength: 2 }), {
        maxKeys: 1,
      }),
    ),
  }));
  fc.assert(
    fc.property(
      schema,
      schema,
      (A, B) => outlineOf(JSON.stringify(object({ a: ref('A') }, { $defs: { A, B } })), 256).isComplete,
    ),
    { seed: 17, numRuns: 100 },
  );
});
