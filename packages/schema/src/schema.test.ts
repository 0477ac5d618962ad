import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { valueFromText } from './arguments-from-text.ts';
import { propertiesOf } from './children.ts';
import { branchLabels, choiceLabels, constraintsOf } from './describe.ts';
import { exampleFor } from './example.ts';
import { rootField } from './field.ts';
import { textMatching } from './pattern-example.ts';
import { schemaOfPrompt } from './prompt-schema.ts';
import { expandTemplate, schemaOfTemplate } from './uri-template.ts';
import { validate } from './validate.ts';
import { isDefinite } from './violation.ts';

const tagged = (kind, properties = {}) => ({
  type: 'object',
  properties: { kind: { const: kind }, ...properties },
  required: ['kind'],
});
const $defs = {
  Text: { type: 'string' },
  'a/b c': { $anchor: 'count', type: 'integer' },
  Cat: tagged('cat', { lives: { maximum: 9 } }),
};
const pet = { oneOf: [{ $ref: '#/$defs/Cat' }, tagged('dog')] };
const around = (x) =>
  JSON.stringify({ type: 'object', properties: { x }, required: ['x'], additionalProperties: false, $defs });
const fieldFor = (x) => propertiesOf(rootField(around(x))).get('x').field;

describe('fields', () => {
  test.each([
    [{ $ref: '#/$defs/a~1b%20c' }, 'number'],
    [{ $ref: '#count' }, 'number'],
    [{ allOf: [{ $ref: '#/$defs/Text' }, { minLength: 1 }] }, 'string'],
    [{ type: 'string', pattern: '^[\\w\\-\\_]+$' }, 'string'],
    [{ type: ['string', 'integer'] }, 'union'],
    [{ type: ['string', 'null'], enum: ['a', null] }, 'choice'],
    [{ type: 'str' }, 'json'],
    [{ anyOf: [{ anyOf: [{ not: {} }, { type: 'string' }] }, { type: 'null' }] }, 'string'],
    [{ oneOf: [false, { type: 'integer' }] }, 'number'],
  ])('%j is a %s', (schema, kind) => expect(fieldFor(schema).kind).toBe(kind));

  test('enums have titles in either spelling', () => {
    expect(choiceLabels(fieldFor({ oneOf: [{ const: 'r', title: 'Red' }, { const: 'g' }] }).choices)).toEqual([
      'Red (r)',
      'g',
    ]);
    expect(choiceLabels(fieldFor({ enum: ['r', 'g'], enumNames: ['Red'] }).choices)).toEqual(['Red (r)', 'g']);
  });

  test('types narrow each other', () => {
    const branches = [{ type: 'string' }, { type: 'array', items: { type: 'string' } }];
    expect(branchLabels(fieldFor({ type: ['string', 'array'], anyOf: branches }))).toEqual(['string', 'string[]']);
    expect(fieldFor({ allOf: [{ type: 'integer' }, { type: 'number' }] }).type).toBe('integer');
  });

  test('an exclusive limit may be a flag', () => {
    const limits = { minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false };
    expect(constraintsOf(fieldFor(limits)).map(({ english }) => english)).toEqual(['≤ 9', '> 0']);
  });

  test('branches are named by their discriminator', () => expect(branchLabels(fieldFor(pet))).toEqual(['cat', 'dog']));
});

test.each([
  [{ $ref: '#/$defs/Text' }, '123', '"123"'],
  [{ type: 'string' }, '"a"', '"\\"a\\""'],
  [{ type: 'string' }, 'null', '"null"'],
  [{ anyOf: [{ type: 'string' }, { type: 'null' }] }, 'true', '"true"'],
  [{ anyOf: [{ type: 'integer' }, { type: 'null' }] }, 'null', 'null'],
  [{ allOf: [{ type: 'integer' }] }, '9007199254740993', '9007199254740993'],
  [{ type: 'integer' }, '007', '"007"'],
  [{ type: 'boolean' }, 'false', 'false'],
  [{ enum: ['1', '2'] }, '1', '"1"'],
  [{ enum: [1, 2] }, '3', '3'],
  [{ type: 'array' }, '[1.0, 2]', '[1.0,2]'],
  [{}, '{"a": 1}', '{"a":1}'],
  [{}, 'hello', '"hello"'],
])('for %j, the text %s is %s', (schema, text, json) => expect(valueFromText(around(schema), 'x', text)).toBe(json));

test.each([
  [{ anyOf: [{ type: 'integer', maximum: 3 }, { type: 'null' }] }, '4', [[['x'], 'Must be at most 3.']]],
  [pet, '{"kind":"cat","lives":10}', [[['x', 'lives'], 'Must be at most 9.']]],
  [pet, '{"kind":"cow"}', [[['x'], 'Must match exactly one of the allowed alternatives.']]],
  [{ items: { $ref: '#/$defs/Text' } }, '["a",1]', [[['x', 1], 'Must be of type string.']]],
  [{ items: [{ type: 'string' }] }, '[1]', [[['x', 0], 'Must be of type string.']]],
  [
    { required: ['constructor', '备注'] },
    '{}',
    [
      [['x', 'constructor'], 'This field is required.'],
      [['x', '备注'], 'This field is required.'],
    ],
  ],
  [{ additionalProperties: false }, '{"a/b%":1}', [[['x', 'a/b%'], 'The schema does not allow this field.']]],
  [{ pattern: '^[\\w\\-\\_]+$' }, '"a b"', [[['x'], 'Must match ^[\\w\\-\\_]+$']]],
  [{ pattern: '(', $ref: 'https://example.com/x', minLength: 1 }, '""', [[['x'], 'Must not be empty.']]],
  [{ multipleOf: 0.1 }, '0.3', []],
])('validating %j against %s', (schema, value, expected) => {
  expect(validate(around(schema), `{"x":${value}}`).map(({ path, message }) => [path, message.english])).toEqual(
    expected,
  );
});

test.each([
  ['{"format":"email"}', '"a"', false],
  ['{"multipleOf":0.5}', '0.7', false],
  ['{"multipleOf":5e-1}', '0.7', false],
  ['{"multipleOf":2.0}', '3', true],
  ['{"maxLength":1}', '"ab"', true],
  ['{"$ref":"#"}', '1', false],
])('whether every validator would say that %s refuses %s', (schema, value, expected) => {
  expect(validate(schema, value).map(isDefinite)).toEqual([expected]);
});

test('a warning quotes a limit digit for digit', () => {
  expect(validate('{"maximum":9223372036854775807}', '1e30')[0].message.english).toBe(
    'Must be at most 9223372036854775807.',
  );
});

test('a schema that only refers to itself is reported as unchecked', () => {
  expect(validate('{"$ref":"#"}', '1')).toMatchObject([{ unchecked: { code: 'schema.endless-reference' } }]);
});

test.each([
  { type: 'string', pattern: '^[A-Z]{2}-\\d{3,}(\\.(json|ya?ml))$' },
  { type: 'string', pattern: '^[a-z]+$', minLength: 12 },
  ...[
    '^\\cJ$',
    '^(?<年>[\\u4e01-\\u4e05])-\\k<年>$',
    '^(ab|c)\\1\\x41\\0\\t$',
    '^\\uD83D\\uDE00{2}$',
    '^\\p{Script=Greek}+$',
  ].map((pattern) => ({ type: 'string', pattern })),
  { type: 'string', pattern: '^[a-z]{1,3}-(\\d\\d)+$', minLength: 9 },
  { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 },
  { type: 'integer', minimum: 11, multipleOf: 5 },
  { type: 'integer', exclusiveMaximum: -3 },
  { type: 'array', items: { type: 'string' }, minItems: 3, uniqueItems: true },
  { type: 'object', additionalProperties: pet, propertyNames: { enum: ['a'] }, minProperties: 1 },
  ...['date-time', 'date', 'time', 'duration', 'email', 'uri', 'uuid', 'ipv4', 'ipv6'].map((format) => ({ format })),
])('the example for %j is valid', (schema) => expect(validate(around(schema), exampleFor(around(schema)))).toEqual([]));

test('a pattern without assertions gets an example that matches, and any pattern gets a string', () => {
  const atom = fc.constantFrom('a', '\\d', '\\cJ', '\\W', '.', '[^a-z]', '[\\]x-z]', '\\u{1F600}', '\\/', '\\p{Lu}');
  const count = fc.constantFrom('', '?', '*', '+?', '{2}', '{0}', '{2,}', '{1,3}');
  const piece = fc.tuple(atom, count).map((parts) => parts.join(''));
  const group = fc.tuple(piece, piece, piece, count).map(([a, b, c, times]) => `(${a}${b}|${c})${times}`);
  const plain = fc.array(fc.oneof(piece, group), { maxLength: 4 }).map((parts) => `^${parts.join('')}$`);
  const seeded = { seed: 20261226, numRuns: 200 };
  fc.assert(
    fc.property(plain, fc.nat(8), (pattern, least) => new RegExp(pattern, 'u').test(textMatching(pattern, least))),
    seeded,
  );
  fc.assert(
    fc.property(fc.string(), (pattern) => typeof textMatching(pattern, 3) === 'string'),
    seeded,
  );
  expect(textMatching(`${'('.repeat(9000)}a${')'.repeat(9000)}`, 0)).toBeTypeOf('string');
});

test('a prompt has string arguments', () => {
  const schema = schemaOfPrompt('{"arguments":[{"name":"a","required":true},{"name":"b","description":"B"},7]}');
  expect(JSON.parse(schema)).toEqual({
    type: 'object',
    properties: { a: { type: 'string' }, b: { type: 'string', description: 'B' } },
    required: ['a'],
  });
});

describe('templates', () => {
  test('only variables without a separator are required', () => {
    expect(JSON.parse(schemaOfTemplate('x://{a:3}/{+b}{/c*}{?d,e}')).required).toEqual(['a', 'b']);
  });

  test.each([
    ['docs://{name}{?q,lang}', '{"name":"a/b","q":"中 文","lang":""}', 'docs://a%2Fb?q=%E4%B8%AD%20%E6%96%87'],
    ['file:///{+path}', '{"path":"a/b c"}', 'file:///a/b%20c'],
    ['x://y{/parts*}{?constructor}', '{"parts":["a","b"]}', 'x://y/a/b'],
    ['x://{id}', '{"id":9007199254740993}', 'x://9007199254740993'],
  ])('%s with %s', (template, values, uri) => expect(expandTemplate(template, values)).toBe(uri));
});
