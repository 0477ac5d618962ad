// `test`, `check` and `exercise` give one verdict on a result, and none passes what it did not check.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { folderWith } from '../support/folders.ts';
import { runCli } from '../support/index.ts';

const CALLS = JSON.stringify({ version: 1, calls: [{ name: 'act', method: 'tools/call', params: { name: 'act' } }] });
const draft = (number) => ({ $schema: `http://json-schema.org/draft-0${number}/schema#` });
const list = (length, item) => Array.from({ length }, (_, index) => item(index));

const serverOf = (schema, structuredContent) =>
  scripted({
    tools: [{ name: 'act', inputSchema: { type: 'object' }, outputSchema: { type: 'object', ...schema } }],
    methods: { 'tools/call': { result: { content: [{ type: 'text', text: 'done' }], structuredContent } } },
  });

async function judge(schema, value) {
  const cwd = folderWith({ 'mcp-inspect.json': CALLS });
  const trace = join(cwd, 'trace.jsonl');
  const tested = await runCli(['test', '--trace', trace, '--', ...serverOf(schema, value)], { cwd });
  return { tested, checked: await check([trace]) };
}

test.each([
  ['`then: false`', JSON.parse('{"if":{"required":["error"]},"then":false}'), { error: 1 }, 'because of its "if"'],
  [
    '20,000 bad rows',
    { properties: { rows: { items: { required: ['a', 'b', 'c', 'd', 'e', 'f', 'g'] } } } },
    { rows: list(20_000, (id) => ({ id })) },
    'structuredContent.rows[0].a',
  ],
  [
    'a wrong type after 100 wrong formats',
    { properties: { days: { items: { type: 'string', format: 'date' } } } },
    { days: [...list(150, () => 'soon'), 7] },
    'Must be of type string',
  ],
  [
    'a wrong type beside a pattern that stalls',
    { properties: { word: { pattern: '^(a+)+$' }, n: { type: 'integer' } } },
    { word: `${'a'.repeat(64)}!`, n: 'x' },
    'Must be of type integer',
  ],
])('%s fails', { timeout: 120_000 }, async (_, schema, value, words) => {
  const { tested, checked } = await judge(schema, value);
  expect([tested.code, checked.code]).toEqual([6, 6]);
  expect(tested.stdout).toContain(words);
  expect(checked.said('output-schema-mismatch')).toContain(words);
});

test('a schema is judged by the dialect that it declares', async () => {
  const properties = { n: { maximum: 10, exclusiveMaximum: true } };
  const { tested, checked } = await judge({ ...draft(4), properties }, { n: 5 });
  expect([tested.code, checked.code]).toEqual([0, 0]);
});

test('what cannot be checked does not pass', async () => {
  const [schema, value] = [{ properties: { id: { $ref: 'other.json' } } }, { id: 1 }];
  const { tested, checked } = await judge(schema, value);
  const exercised = await runCli(['exercise', 'act', '--cases', '1', '--', ...serverOf(schema, value)]);
  expect([tested.code, checked.code, exercised.code]).toEqual([6, 6, 6]);
  expect(tested.stdout).toContain('Not checked: The schema refers to other.json');
  expect(checked.said('not-checked')).toContain('other.json');
  expect(exercised.stdout).toContain('1 case was not judged, so the run has not passed.');
});
