import fc from 'fast-check';
import { expect, test } from 'vitest';
import { casesOf } from '../node/run-exercise.ts';

const cases = (inputSchema, options = {}) =>
  casesOf(JSON.stringify({ inputSchema }), { seed: 1, most: 500, ...options });
const schema = {
  type: 'object',
  additionalProperties: false,
  required: ['title'],
  properties: {
    title: { type: 'string', minLength: 1, maxLength: 5 },
    due: { anyOf: [{ type: 'string', format: 'date' }, { type: 'null' }] },
    people: { type: 'array', items: { $ref: '#/$defs/Person' } },
    anything: {},
  },
  $defs: { Person: { type: 'object', required: ['age'], properties: { age: { type: 'integer', minimum: 0 } } } },
};

test('each case differs in one place, and knows whether it breaks the schema', () => {
  const all = cases(schema, { usual: '{"title": "Tea"}' });
  const byLabel = Object.fromEntries(all.map((each) => [each.label.english, each]));
  expect(byLabel['title: empty']).toMatchObject({
    group: 'boundary',
    violation: { english: 'arguments.title: Must not be empty.' },
  });
  expect(byLabel['title: too long'].arguments).toBe('{"title":"xxxxxx"}');
  expect(byLabel['title: Unicode']).toMatchObject({ arguments: '{"title":"中文🍵 e"}', violation: undefined });
  expect(byLabel['people[0].age: huge'].arguments).toBe('{"title":"Tea","people":[{"age":9007199254740993}]}');
  expect(byLabel['an unknown argument'].violation.english).toContain('unknown_argument');
  expect(byLabel['due: empty'].oftenAccepted).toBe(true);
  expect(all.filter(({ group, violation }) => group === 'wrong' && !violation)).toEqual([]);
  expect(all.filter(({ group, violation }) => group === 'normal' && violation)).toEqual([]);
});

test('the seed decides the cases', () => {
  const few = (seed) => cases(schema, { seed, most: 12 });
  expect(few(1)).toHaveLength(12);
  expect(few(1)).toEqual(few(1));
  expect(few(1)).not.toEqual(few(2));
});

test('a pattern that never finishes is given up', () => {
  const slow = { properties: { a: { type: 'string', pattern: '^(x+x+)+y$' } } };
  const long = cases(slow).find(({ label }) => label.english === 'a: 10,000 characters');
  expect(long).toMatchObject({ violation: undefined });
});

test('any schema gives a bounded list of JSON', () => {
  const keys = fc.constantFrom(
    'type',
    'minimum',
    'maximum',
    'maxLength',
    'minLength',
    'maxItems',
    'items',
    'enum',
    '$ref',
  );
  const values = fc.constantFrom('string', 'integer', 'array', '#', -3, 1.5, 1e308, null, true, [], [1, 'a'], {});
  const property = fc.property(
    fc.dictionary(fc.string(), fc.dictionary(keys, values), { maxKeys: 3 }),
    (properties) => {
      const all = cases({ type: 'object', properties }, { most: 30 });
      expect(all.length).toBeLessThanOrEqual(30);
      for (const each of all) expect(() => JSON.parse(each.arguments)).not.toThrow();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
