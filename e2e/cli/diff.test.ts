import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { editableCopy } from '../support/editable.ts';
import { runCli } from '../support/index.ts';

let server: ReturnType<typeof editableCopy>;
let listed: string;
const run = (...args) => runCli(args, { cwd: server.cwd });
const target = () => ['--', process.execPath, server.name];
function save(name, content) {
  writeFileSync(join(server.cwd, name), content);
  return name;
}

beforeAll(async () => {
  server = editableCopy();
  listed = (await run('list', '--json', '--trace', 'before.jsonl', ...target())).stdout;
  save('before.json', listed);
  server.edit({ "'warm', 'dry'": "'warm'", "['name']": "['name', 'tone']", "name: 'hang'": "name: '等待'" });
});

test('names the breaking changes in a running server, and exits with 6', async () => {
  expect(await run('diff', 'before.json', ...target())).toEqual({
    code: 6,
    stderr: '',
    stdout: `~ tool greet changed
    input.tone: The field is now required.  BREAKING
    input.tone: The schema no longer allows "dry".  BREAKING
- tool hang removed  BREAKING
+ tool 等待 added

1 added, 1 removed, 1 changed; 2 breaking.
`,
  });
});

test('prints JSON with exact values, and exits with 0 if nothing breaks', async () => {
  const after = save('after.json', listed.replace('"type":"string"', '"type":"string","default":9007199254740993'));
  const { code, stdout } = await run('diff', 'before.jsonl', after, '--json');
  const detail = '{"path":"input.name","message":"default was added.","breaking":false,"after":9007199254740993}';
  const change = `{"kind":"tool","name":"greet","change":"changed","breaking":false,"details":[${detail}]}`;
  expect([code, stdout]).toEqual([0, `{"breaking":false,"changes":[${change}]}\n`]);
});

test('any change to an output breaks, except a new field or description', async () => {
  const listing = (name, properties) => {
    const outputSchema = { type: 'object', properties, required: Object.keys(properties) };
    return save(name, JSON.stringify({ tools: [{ name: 'get', outputSchema }] }));
  };
  const before = listing('old.json', { gone: {}, size: { type: 'number' }, state: { enum: [1, 2] }, id: {} });
  const after = listing('new.json', { size: { type: 'integer' }, state: { enum: [1] }, id: { title: 'Id' }, more: {} });
  expect(await run('diff', before, after)).toMatchObject({
    code: 6,
    stdout: expect.stringContaining(`
    output.gone: The field was removed.  BREAKING
    output.size: The type changed from number to integer.  BREAKING
    output.state: The schema no longer allows 2.  BREAKING
    output.id: title was added. "Id"
    output.more: A required field was added.
`),
  });
});

test.each(['utf8', 'utf16le'])('reads a list as PowerShell redirects it, in %s', async (encoding) => {
  const redirected = save(`${encoding}.json`, Buffer.from(`\ufeff${listed.replace('\n', '\r\n')}`, encoding));
  expect(await run('diff', redirected, 'before.jsonl')).toEqual({ code: 0, stdout: 'No changes.\n', stderr: '' });
});

test.each([
  ['', /The file is empty/],
  ['{"tools":[', /not JSON: .* line 1/],
  ['{"content":[]}', /neither a trace nor the output of list --json/],
  ['{"prompts":{}}', /"prompts" is not a list/],
  [Buffer.from('{"tools":[{"name":"\xb1\xb8"}]}', 'latin1'), /not UTF-8/],
  ['{"format":"mcp-inspect-trace","version":99}\n', /version 99/],
  ['{"format":"mcp-inspect-trace","version":1}\n', /holds no list/],
])('refuses %s', async (content, message) => {
  const outcome = await run('diff', 'before.json', save('bad.json', content));
  expect(outcome).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test('needs exactly one thing to compare with, and a server that lists', async () => {
  const usage = { code: 1, stderr: expect.stringContaining('a second file, or a server') };
  expect(await run('diff', 'before.json')).toMatchObject(usage);
  expect(await run('diff', 'before.json', 'before.json', ...target())).toMatchObject(usage);
  const broken = editableCopy();
  broken.edit({ '({ tools })': '({ tools: 1 })' });
  expect(await run('diff', 'before.json', '--', process.execPath, broken.path)).toMatchObject({ code: 5, stdout: '' });
});
