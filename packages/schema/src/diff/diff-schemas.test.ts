import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffSchemas } from './diff-schemas.ts';
import { formatSteps } from './difference.ts';

const text = (schema) => (typeof schema === 'string' ? schema : JSON.stringify(schema));
const diff = (before, after) =>
  diffSchemas(text(before), text(after)).map(
    ({ path, effect, message }) => `${effect} ${formatSteps('$', path)} ${message.english}`,
  );
const object = (properties, required = []) => ({ type: 'object', properties, required });
const [string, integer, number] = ['string', 'integer', 'number'].map((type) => ({ type }));
const variant = (kind, rest = {}) => object({ kind: { const: kind }, ...rest }, ['kind']);

test.each([
  [
    { propertyNames: { enum: ['a', 'b'] } },
    { propertyNames: { $ref: '#/$defs/K' }, $defs: { K: { const: 'a' } } },
    ['narrower $ (keys) The schema no longer allows "b".'],
  ],
  [
    { else: { $ref: '#/$defs/A' }, $defs: { A: { not: { $ref: '#/$defs/B' } }, B: { required: ['a'] } } },
    { else: { $ref: '#/$defs/A' }, $defs: { A: { not: { $ref: '#/$defs/B' } }, B: { required: ['b'] } } },
    ['both $ A condition refers to "#/$defs/B", which changed.'],
  ],
  [
    { enum: ['a'] },
    { ...string, pattern: '^b' },
    ['wider $ The value is no longer limited to "a".', 'narrower $ A pattern or format may now refuse "a".'],
  ],
  [integer, number, ['wider $ The type changed from integer to number.']],
  [number, integer, ['narrower $ The type changed from number to integer.']],
  [string, integer, ['both $ The type changed from string to integer.']],
  [{}, string, ['narrower $ The type changed from any to string.']],
  [{ anyOf: [string, { type: 'null' }] }, string, ['narrower $ The type changed from string | null to string.']],
  [{ ...string, nullable: true }, string, ['narrower $ The type changed from string | null to string.']],
  [
    { type: 'object', additionalProperties: integer },
    { ...object({ a: string, b: integer }), additionalProperties: integer },
    [
      'none $.a An optional field was added.',
      'both $.a The type changed from integer to string.',
      'none $.b An optional field was added.',
    ],
  ],
  [{ ...object({}), additionalProperties: true }, object({ a: string }), ['none $.a An optional field was added.']],
  [
    { enum: ['a', 'b'] },
    { enum: ['b', 'c'] },
    ['narrower $ The schema no longer allows "a".', 'wider $ The schema now also allows "c".'],
  ],
  [string, { ...string, enum: ['a', '乙'] }, ['narrower $ The value is now limited to "a", "乙".']],
  [{ enum: ['a'] }, string, ['wider $ The value is no longer limited to "a".']],
  [
    '{"enum":[9007199254740993,1]}',
    '{"enum":[9007199254740992,1.0]}',
    [
      'narrower $ The schema no longer allows 9007199254740993.',
      'wider $ The schema now also allows 9007199254740992.',
    ],
  ],
  ['{"maximum":9007199254740993}', '{"maximum":9007199254740992}', ['narrower $ maximum changed.']],
  [
    { ...string, minLength: 2 },
    { ...string, pattern: '^a' },
    ['wider $ minLength was removed.', 'narrower $ pattern was added.'],
  ],
  [{ ...string, description: 'a' }, { ...string, description: 'b' }, ['none $ description changed.']],
  [
    object({}),
    object({ a: string, b: string }, ['b']),
    ['none $.a An optional field was added.', 'narrower $.b A required field was added.'],
  ],
  [
    object({ a: string, b: string }, ['b']),
    object({ a: string, b: string }, ['a']),
    ['narrower $.a The field is now required.', 'wider $.b The field is now optional.'],
  ],
  [object({ 'a.b': string }), object({}), ['both $["a.b"] The field was removed.']],
  [object({}), { ...object({}), additionalProperties: false }, ['narrower $ Other properties are no longer allowed.']],
  [
    { additionalProperties: number },
    { additionalProperties: integer },
    ['narrower $.* The type changed from number to integer.'],
  ],
  [
    { prefixItems: [string, number] },
    { items: [string, integer] },
    ['narrower $[1] The type changed from number to integer.'],
  ],
  [
    { oneOf: [variant('card'), variant('cash')] },
    { oneOf: [variant('gift'), variant('card', { pin: string })] },
    [
      'none $.pin An optional field was added.',
      'narrower $ The variant with kind: "cash" is no longer allowed.',
      'wider $ The variant with kind: "gift" is now allowed.',
    ],
  ],
  [
    { $ref: 'https://a.invalid/1' },
    { $ref: 'https://a.invalid/2' },
    ['both $ The schema changed, but is too complex or broken to compare.'],
  ],
])('%j to %j', (before, after, expected) => {
  expect(diff(before, after)).toEqual(expected);
});

test.each([
  [{ type: ['string', 'null'] }, { anyOf: [{ type: 'null' }, string] }],
  [{ enum: ['a', 'b'] }, { oneOf: [{ const: 'b' }, { const: 'a' }] }],
  [{ type: ['string', 'null'] }, { ...string, nullable: true }],
  [{ type: 'boolean' }, { enum: [false, true] }],
  [object({ a: string }), { ...object({ a: { $ref: '#/$defs/A' } }), $defs: { A: string } }],
  [object({ a: string, b: number }, ['a']), { allOf: [object({ b: number }), object({ a: string }, ['a'])] }],
])('%j means the same as %j', (before, after) => {
  expect(diff(before, after)).toEqual([]);
});

test('follows a change behind references, lists and a model that holds itself', () => {
  const tree = (size) => ({
    ...object({ roots: { type: 'array', items: { $ref: '#/$defs/Node' } } }),
    $defs: {
      Node: object({ size: { $ref: '#/$defs/Size' }, next: { anyOf: [{ $ref: '#/$defs/Node' }, { type: 'null' }] } }),
      Size: { enum: size },
    },
  });
  expect(diff(tree(['s', 'm']), tree(['s']))).toContain('narrower $.roots[].size The schema no longer allows "m".');
});

test('ends on references that double at each level, and on deep nesting', () => {
  const doubling = (leaf) => {
    const level = (n) => object({ a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } });
    return { $ref: '#/$defs/0', $defs: { ...Array.from({ length: 40 }, (_, n) => level(n)), 40: leaf } };
  };
  const doubled = diff(doubling(number), doubling(integer));
  expect(doubled.slice(0, -1)).toHaveLength(100);
  expect(doubled.at(-1)).toContain('1,099,511,627,676 more changes');
  const deep = (leaf) => `${'{"items":'.repeat(5000)}${text(leaf)}${'}'.repeat(5000)}`;
  expect(diff(deep(number), deep(integer))).toEqual([expect.stringMatching(/^both .* too complex/)]);
});

test.each([
  ['integer', { multipleOf: 4 }, { multipleOf: 2 }, ['wider']],
  ['integer', { multipleOf: 2 }, { multipleOf: 4 }, ['narrower']],
  ['integer', { multipleOf: 2 }, { multipleOf: 3 }, ['both']],
  ['integer', {}, { multipleOf: 1 }, ['none']],
  ['number', { multipleOf: 0.3 }, { multipleOf: 0.1 }, ['wider']],
  ['integer', { minimum: 1 }, { exclusiveMinimum: 0 }, ['none', 'none']],
  ['integer', { exclusiveMaximum: 10 }, { maximum: 9.5 }, ['none', 'none']],
  ['integer', { minimum: 1 }, { exclusiveMinimum: 1 }, ['narrower', 'narrower']],
  ['number', { minimum: 1 }, { exclusiveMinimum: 0 }, ['wider', 'wider']],
  ['number', { minimum: 5 }, { minimum: 5, exclusiveMinimum: 0 }, ['none']],
  ['number', { maximum: 5 }, { maximum: 5, exclusiveMaximum: true }, ['narrower']],
  ['number', { maximum: 5, exclusiveMaximum: true }, { exclusiveMaximum: 5 }, ['none', 'none']],
])('the limits of a(n) %s, from %j to %j, are %j', (type, before, after, effects) => {
  const found = diffSchemas(text({ type, ...before }), text({ type, ...after }));
  expect(found.map(({ effect }) => effect)).toEqual(effects);
});

test('says how many changes are left out, also from nested objects', () => {
  const many = (count, type) => object(Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, type])));
  const nested = (type) => object({ a: many(151, type), b: many(9, type) });
  expect(diff(many(151, number), many(151, integer)).slice(100)).toEqual([
    'narrower $ 51 more changes of this kind are left out. Only the first 100 are listed.',
  ]);
  expect(diff(nested(number), nested(integer)).slice(100)).toEqual([expect.stringContaining('$ 60 more changes')]);
});

describe('judged by a validator', () => {
  const seeded = { seed: 20261225, numRuns: 250 };
  const LITERALS = ['', 'a', 'abc', -1, 0, 2, 1.5, true, false, null];
  const optional = (fields) => fc.record(fields, { requiredKeys: ['type'] });
  const small = fc.integer({ min: 0, max: 2 });
  const bound = fc.constantFrom(-1.5, -1, 0, 1, 1.5, 2);
  const { schema, value } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom({}, { type: 'boolean' }, { type: ['string', 'null'] }),
      optional({ type: fc.constant('string'), minLength: small, maxLength: small }),
      optional({
        type: fc.constantFrom('number', 'integer'),
        minimum: bound,
        exclusiveMinimum: bound,
        maximum: bound,
        exclusiveMaximum: bound,
        multipleOf: fc.constantFrom(0.5, 1, 1.5, 2, 4),
      }),
      fc.record({ enum: fc.subarray(LITERALS, { minLength: 1 }) }),
      optional({ type: fc.constant('array'), items: tie('schema'), maxItems: small }),
      fc.tuple(tie('schema'), fc.subarray(['a'])).map(([a, required]) => object({ a }, required)),
      fc.record({ anyOf: fc.tuple(tie('schema'), tie('schema')) }),
    ),
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(...LITERALS),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.record({ a: tie('value') }, { requiredKeys: [] }),
    ),
  }));
  const values = fc.sample(value, { ...seeded, numRuns: 300 });
  const ajv = new Ajv2020({ strict: false, validateSchema: false });

  test('a value that only one side accepts always shows as a narrowing or a widening', () => {
    const isSound = (before, after) => {
      const effects = diffSchemas(text(before), text(after)).map(({ effect }) => effect);
      const [old, now] = [before, after].map((each) => ajv.compile(each));
      const has = (effect) => effects.includes(effect) || effects.includes('both');
      if (values.some((each) => old(each) && !now(each))) expect(has('narrower')).toBe(true);
      if (values.some((each) => !old(each) && now(each))) expect(has('wider')).toBe(true);
    };
    fc.assert(fc.property(schema, schema, isSound), seeded);
  });

  test('moving a schema behind a reference changes nothing, and adding a branch narrows nothing', () => {
    fc.assert(
      fc.property(schema, schema, (one, other) => {
        expect(diff(one, { $ref: '#/$defs/it', $defs: { it: one } })).toEqual([]);
        expect(diff(one, { anyOf: [other, one] }).filter((line) => /^(narrower|both)/.test(line))).toEqual([]);
      }),
      seeded,
    );
  });

  test('any two JSON values can be compared', () => {
    const keyword = fc.constantFrom('type', 'enum', 'properties', 'items', 'required', '$ref', 'anyOf', 'minimum');
    const broken = fc.oneof(fc.jsonValue(), fc.dictionary(keyword, fc.jsonValue({ maxDepth: 2 })));
    const compares = (one, other) => Array.isArray(diffSchemas(JSON.stringify(one), JSON.stringify(other)));
    fc.assert(fc.property(broken, broken, compares), seeded);
  });
});
