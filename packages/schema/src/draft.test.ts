import { readFileSync } from 'node:fs';
import { arrayText, objectText } from '@mcp-inspect/json';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { itemFieldAt, propertiesOf } from './children.ts';
import { draftFromJson, draftToEditorText, draftToJson, NEWER_DRAFT } from './draft.ts';
import { draftOf } from './draft-node.ts';
import { exampleFor } from './example.ts';
import { rootField } from './field.ts';
import { entriesOf, objectNode, viewOf, withBranchValue } from './view.ts';

const object = (properties, required = [], rest = {}) =>
  JSON.stringify({ type: 'object', properties, required, ...rest });
const typed = (members) =>
  draftOf({ kind: 'object', members: Object.entries(members).map(([key, value]) => ({ key, value })) });

/** Rewrites every field with what it shows, as if the user had edited each one and changed nothing. */
function touchAll(field, stored, required) {
  const view = viewOf(field, stored, required);
  let { node } = view;
  if (node.kind === 'object')
    node = objectNode(
      entriesOf(view.field, node.members).map((e) => ({ ...e, value: touchAll(e.field, e.value, e.required) })),
    );
  if (node.kind === 'array')
    node = {
      ...node,
      items: node.items.map((item, at) => touchAll(itemFieldAt(view.field, at), item ?? undefined, true)),
    };
  return withBranchValue(field, stored, view.branch, node);
}

const key = fc.constantFrom('a', 'b', 'kind', '__proto__', 'a.b', '备注', '', '1');
const scalar = fc.oneof(
  fc.constantFrom('null', 'true', 'false', '0', '-0', '1.0', '1e400', '9007199254740993', '""', '"cat"', '"1"'),
  fc.string({ unit: 'binary' }).map((text) => JSON.stringify(text)),
);
const { object: anyObject, schema: anySchema } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, tie('object'), fc.array(tie('value'), { maxLength: 3 }).map(arrayText)),
  object: fc.array(fc.tuple(key, tie('value')), { maxLength: 5 }).map(objectText),
  schema: fc.record({
    type: fc.constant('object'),
    properties: fc.dictionary(key, tie('part'), { minKeys: 3 }),
    required: fc.array(key),
  }),
  part: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(
      ...['string', 'number', 'boolean', 'object', ['string', 'null'], ['integer', 'string'], 7].map((type) => ({
        type,
      })),
      ...[true, false, {}, { $ref: '#' }, { $ref: '#/nowhere' }, { const: 'cat' }, { enum: [1, '1', true, null] }],
      { type: 'string', default: 'x' },
    ),
    tie('schema'),
    fc.record({ items: tie('part') }),
    fc.record({ prefixItems: fc.array(tie('part'), { maxLength: 2 }) }),
    fc.record({ additionalProperties: tie('part') }),
    fc.dictionary(fc.constantFrom('anyOf', 'oneOf', 'allOf'), fc.array(tie('part'), { maxLength: 3 })),
  ),
}));
const schemaText = anySchema.map((schema) => JSON.stringify(schema));
const seeded = { seed: 20261225, numRuns: 400 };

describe('for any schema', () => {
  test('value to form to value changes nothing, whether or not the value fits', () => {
    const property = fc.property(schemaText, anyObject, (schema, text) => {
      const draft = draftOf(touchAll(rootField(schema), draftFromJson(schema, text).value, true));
      expect(draft.value.kind).toBe('object');
      const stored = JSON.parse(JSON.stringify(draft));
      expect(draftToJson(schema, stored)).toEqual({ text });
      expect(draftToJson(schema, draftFromJson(schema, draftToEditorText(schema, stored)))).toEqual({ text });
    });
    fc.assert(property, seeded);
  });

  test('an untouched form sends what its fields show, and the example is JSON', () => {
    const property = fc.property(schemaText, (schema) => {
      expect(draftToJson(schema, draftOf(touchAll(rootField(schema), undefined, true)))).toEqual(
        draftToJson(schema, undefined),
      );
      expect(JSON.parse(exampleFor(schema))).toBeTypeOf('object');
    });
    fc.assert(property, { ...seeded, numRuns: 100 });
  });
});

test('a required default keeps its digits', () => {
  const schema =
    '{"properties":{"n":{"type":"integer","default":9007199254740993},"x":{"default":1.0}},"required":["n","x"]}';
  expect(draftToJson(schema, undefined)).toEqual({ text: '{"n":9007199254740993,"x":1.0}' });
});

test('typed values outlive a change of schema, and untouched ones follow it', () => {
  const draft = typed({ old: { kind: 'string', text: 'kept' }, count: { kind: 'string', text: '5' } });
  const changed = object({ fresh: { type: 'string' }, count: { type: 'integer' } }, ['fresh']);
  expect(draftToJson(changed, draft)).toEqual({ text: '{"fresh":"","old":"kept","count":"5"}' });
});

test('a blank in a tuple never moves the items after it', () => {
  const schema = object({ point: { prefixItems: [{ type: 'number' }, { type: 'number' }] } });
  const draft = typed({ point: { kind: 'array', items: [null, { kind: 'number', text: '2' }] } });
  expect(draftToJson(schema, draft).problem.english).toContain('point[0] is blank');
  expect(draftToEditorText(schema, draft)).toBe('{"point":[,2]}');
});

test('a blank with nothing filled in after it ends a tuple', () => {
  const schema = object({ point: { prefixItems: [{ type: 'integer' }, { type: 'string' }] } }, ['point']);
  expect(draftToJson(schema, undefined)).toEqual({ text: '{"point":[]}' });
});

test.each([
  ['constants with defaults', { const: 'a', default: 'a' }, { const: 'b', default: 'b' }, '{"tag":"b"}'],
  ['constants', { const: 1 }, { enum: [2] }, '{"tag":2}'],
  ['one enum with two defaults', { enum: ['a', 'b'], default: 'a' }, { enum: ['a', 'b'], default: 'b' }, '{"tag":"b"}'],
  ['a name that only one has', undefined, { const: 'b', default: 'b' }, '{"tag":"b"}'],
  ['no tags, but the same constant', { const: 'a' }, { const: 'a' }, '{}'],
  ['no tags, but a flag', undefined, { const: true }, '{}'],
])('picking a variant sends its tag, where they have %s', (_, first, second, sent) => {
  const variant = (tag) => ({ type: 'object', properties: { tag, to: { type: 'string' } } });
  const schema = object({ channel: { anyOf: [variant(first), variant(second)] } });
  const draft = typed({ channel: { kind: 'union', branch: 1, values: [null, null] } });
  expect(draftToJson(schema, draft)).toEqual({ text: `{"channel":${sent}}` });
});

test('a stored draft of version 1 is read, and a newer one refused', () => {
  const draft = JSON.parse(readFileSync(new URL('../fixtures/draft-v1.json', import.meta.url), 'utf8'));
  expect(draftToJson('{}', draft)).toEqual({
    text: '{"title":"备注","big":9007199254740993,"none":null,"list":[1.0],"either":"b"}',
  });
  expect(draftToJson('{}', { ...draft, version: 2 })).toEqual({ problem: NEWER_DRAFT });
});

describe('schemas without end', () => {
  const chain = (link) =>
    Object.fromEntries(Array.from({ length: 60 }, (_, n) => [n, link({ $ref: `#/$defs/${(n + 1) % 60}` })]));
  const from = ($defs) => object({ a: { $ref: '#/$defs/0' } }, ['a'], { $defs });

  test('a required member of its own type opens on demand', () => {
    expect(draftToJson(object({ self: { $ref: '#' }, name: { type: 'string' } }, ['self', 'name']), undefined)).toEqual(
      { text: '{"name":""}' },
    );
  });

  test('required members that double at each level are cut off', () => {
    const schema = from(chain((next) => ({ properties: { l: next, r: next }, required: ['l', 'r'] })));
    expect(draftToJson(schema, undefined).text.length).toBeLessThan(50_000);
    expect(exampleFor(schema)).toBe('{}');
  });

  test('unions that multiply become a JSON field', () => {
    const schema = from(chain((next) => ({ anyOf: [next, next] })));
    expect(propertiesOf(rootField(schema)).get('a').field.reason.english).toContain('too complex');
  });
});
