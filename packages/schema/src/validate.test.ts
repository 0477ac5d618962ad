import { expect, test } from 'vitest';
import { validateInTime, withinCpuTime } from './node/in-time.ts';
import { validate } from './validate.ts';
import { TOO_SLOW } from './violation.ts';

const draft = (number, rest) => `{"$schema":"http://json-schema.org/draft-0${number}/schema#",${rest}}`;
const BESIDE_REF = '"$ref":"#/definitions/any","definitions":{"any":{}},"maximum":1';
const PYTHON = '{"pattern":"(?P<x>a)"}';

test.each([
  ['{"if":false,"else":false}', '1', ['schema.forbidden-by']],
  ['{"allOf":[false]}', '1', ['schema.nothing-allowed']],
  ['{"$ref":"#/$defs/no","$defs":{"no":false}}', '1', ['schema.nothing-allowed']],
  ['{"dependentSchemas":{"a":false}}', '{"a":1}', ['schema.forbidden-by']],
  ['{"const":{"pattern":"\\\\_","$ref":"x"}}', '{"pattern":"\\\\_","$ref":"x"}', []],
  ['{"enum":[{"id":1,"format":"date"}]}', '{"id":1,"format":"date"}', []],
  [`{${BESIDE_REF}}`, '2', ['schema.maximum']],
  [draft(7, BESIDE_REF), '2', []],
  [draft(7, '"prefixItems":[false]'), '[1]', []],
  [draft(4, '"minimum":1,"exclusiveMinimum":false'), '1', []],
  ['{"oneOf":[{"format":"date"},{"format":"time"}]}', '"2026-01-01"', []],
  ['{"format":"date","maxLength":1}', '"no"', ['schema.max-length', 'schema.format']],
  // A part that cannot be used matters only to a value that reaches it.
  [PYTHON, '1', []],
  [PYTHON, '"a"', ['schema.unusable-pattern']],
  [`{"not":${PYTHON}}`, '"b"', ['schema.unusable-pattern']],
  ['{"patternProperties":{"(":{}},"additionalProperties":false}', '{"a":1}', ['schema.unusable-pattern']],
  ['{"properties":{"a":{"$ref":"#/nowhere"}}}', '{}', []],
  ['{"properties":{"a":{"$ref":"#/nowhere"}}}', '{"a":1}', ['schema.unresolved-ref']],
  ['{"$ref":"#/parts/a","parts":{"a":{"pattern":"^\\\\_$"}}}', '"b"', ['schema.pattern']],
  [draft(3, '"type":"string"'), '1', ['schema.unknown-dialect']],
])('%s with %s gives %j', (schema, value, codes) => {
  expect(validate(schema, value).map(({ message, unchecked = message }) => unchecked.code)).toEqual(codes);
});

test('skipped patterns are named beside the faults that were found without them', () => {
  const found = validate('{"pattern":"a","maxLength":1}', '"bb"', TOO_SLOW);
  expect(found.map(({ message }) => message.code)).toEqual(['schema.max-length', 'schema.not-checked']);
});

test("draft-04's exclusive limit is named", () => {
  const [{ message }] = validate(draft(4, '"maximum":10,"exclusiveMaximum":true'), '10');
  expect(message.english).toBe('Must be less than 10.');
});

test('a long list of distinct rows is checked in time', () => {
  const rows = Array.from({ length: 30_000 }, (_, id) => ({ id, name: 'x' }));
  const codes = (value) =>
    validateInTime('{"uniqueItems":true}', JSON.stringify(value)).map(({ message }) => message.code);
  expect(codes(rows)).toEqual([]);
  expect(codes([1, 1])).toEqual(['schema.unique-items']);
  expect(codes([...rows, { name: 'x', id: 1 }])).toEqual(['schema.unique-items']);
});

test('time in which the thread does not run is not counted', () => {
  const sleep = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  expect(withinCpuTime(200, sleep)).toBe('timed-out');
  expect(withinCpuTime(20, () => /^(a+)+$/.test(`${'a'.repeat(64)}!`))).toBeUndefined();
});
