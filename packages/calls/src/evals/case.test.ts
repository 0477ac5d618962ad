import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { acceptCase, addCall, addCase, EMPTY_FILE, parseCase, removeCase, replaceCase } from '../edit.ts';
import { CallsFileError, parseCallsFile } from '../file.ts';
import { composeCase } from './case.ts';

const fixture = readFileSync(new URL('../../fixtures/evals-v2.json', import.meta.url), 'utf8');
const content = (text) => parseCallsFile(text).evals.map(({ source, ...rest }) => rest);
const caseNamed = (name, expected = '{"calls":[]}') => `{"name":"${name}","prompt":"p","expect":${expected}}`;
const withCases = (...cases) => `{"version":1,"evals":[\n${cases.join(',\n')}]}`;

test('reads cases, also at version 1, with a byte order mark or with CRLF', () => {
  expect(content(fixture)).toMatchObject([
    { name: 'weather', line: 4, runs: 5, threshold: 0.8, never: ['delete_task'], answer: ['晴'], isDraft: false },
    { isDraft: true, calls: [{ tool: 'delete_task', arguments: '{"id":9007199254740993}' }] },
    { calls: [], runs: undefined },
  ]);
  for (const variant of [fixture.replace('2,', '1,'), `\uFEFF${fixture}`, fixture.replaceAll('\n', '\r\n')])
    expect(content(variant)).toEqual(content(fixture));
});

test.each([
  [withCases(caseNamed('a', '{"call":[]}')), ':2:43: evals[0].expect.call: This key is unknown. Use one of calls,'],
  [withCases(caseNamed('a', '{"calls":[{"tool":"t","args":{}}]}')), 'Use one of tool, arguments.'],
  [withCases(caseNamed('a', '{"calls":[{"tool":"t","tool":"u"}]}')), 'calls[0].tool: This key is given twice.'],
  [withCases(caseNamed('a', '{"never":[]}')), 'evals[0].expect: This case expects nothing'],
  [withCases(caseNamed('a', '{"calls":[{"tool":"t"}],"never":["t"]}')), 'never[0]: This tool is also in "calls".'],
  [withCases(caseNamed('a'), caseNamed('a')), ':3:9: evals[1].name: An earlier case has this name.'],
  [withCases(caseNamed('a').replace('"p"', '" "')), 'The prompt is blank.'],
  [fixture.replace('0.8', '80'), ':8:20: evals[0].threshold:'],
  ['{"version":1,"eval":[]}', 'Use one of $schema, version, calls, evals.'],
])('names the mistake: %#', (text, message) => {
  expect(() => parseCallsFile(text)).toThrow(message);
});

test('a missing list is added, and comments and digits stay', () => {
  const added = addCase(EMPTY_FILE.replace('[]', '[] // none yet'), caseNamed('a'));
  expect(added).toBe(`{\n  "version": 2,\n  "calls": [], // none yet\n  "evals": [\n    ${caseNamed('a')}\n  ]\n}\n`);
  const both = addCall(fixture, '{"name":"weather","method":"ping"}');
  expect(parseCallsFile(both).calls).toHaveLength(1);
  const { source } = parseCallsFile(both).evals[1];
  expect(acceptCase(both, source)).toBe(both.replace('      "draft": true,\n', ''));
  expect(content(removeCase(both, source)).map(({ name }) => name)).toEqual(['weather', 'small talk']);
  expect(() => replaceCase(both, source, caseNamed('weather'))).toThrow('A case named “weather” is saved already.');
});

test('a composed case reads back as it was', () => {
  const text = fc.string({ unit: 'binary', minLength: 1 });
  const call = fc.record({ tool: text, arguments: fc.bigInt().map((id) => `{"id":${id}}`) });
  const anyCase = fc.record({
    name: text,
    prompt: text.filter((prompt) => prompt.trim() !== ''),
    isDraft: fc.boolean(),
    calls: fc.array(call, { maxLength: 3 }),
    never: fc.constant([]),
    answer: fc.array(text, { maxLength: 3 }),
  });
  const property = fc.property(anyCase, (given) => {
    expect(parseCase(composeCase(given))).toMatchObject(given);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('any damage gives cases or a message', () => {
  const property = fc.property(fc.nat(fixture.length), fc.nat(9), fc.string({ maxLength: 2 }), (at, cut, put) => {
    try {
      expect(content(fixture.slice(0, at) + put + fixture.slice(at + cut)).length).toBeGreaterThan(1);
    } catch (error) {
      expect(error).toBeInstanceOf(CallsFileError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
