// biome-ignore-all lint/suspicious/noTemplateCurlyInString: saved calls write references this way
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '@mcp-inspect/protocol';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { inRepo, runCli, targets } from '../support/index.ts';
import { openShell } from '../support/shell.ts';

const STORE = [process.execPath, inRepo('e2e/servers/store-server.mjs')];
const EVERYDAY = [process.execPath, inRepo('e2e/servers/everyday-server.mjs')];

function project(file?: string) {
  const cwd = folderWith(file === undefined ? {} : { 'mcp-inspect.json': file });
  const path = join(cwd, 'mcp-inspect.json');
  return {
    run: (args: string[], env = {}) => runCli(args, { cwd, env }),
    text: () => (existsSync(path) ? readFileSync(path, 'utf8') : undefined),
  };
}

test('adds a test that passes, and keeps the rest of the file', async () => {
  const start = '{\n  // Mine\n  "version": 1,\n  "calls": [\n    { "name": "lists",   "method": "tools/list" }';
  const { run, text } = project(`${start}\n  ]\n}\n`);
  const saved = await run(['call', 'create_task', 'title=${HOME} 中文', '--save', 'creates', '--json', '--demo']);
  expect(saved).toMatchObject({ code: 0, stderr: expect.stringContaining('Saved “creates” in mcp-inspect.json.') });
  expect(JSON.parse(saved.stdout).structuredContent.title).toBe('${HOME} 中文');
  expect(text()?.startsWith(start)).toBe(true);
  expect(JSON.parse(text()?.replace('// Mine', '') ?? '').calls[1]).toMatchObject({
    expect: { isError: false, matches: { structuredContent: { done: false } } },
    capture: { id: '/structuredContent/id' },
  });
  expect(await run(['test', '--demo'])).toMatchObject({ code: 0, stdout: expect.stringContaining('2 passed') });
});

test.each([
  ['a name that is taken', '{"version":1,"calls":[{"name":"one","method":"ping"}]}', 'one', 'saved already'],
  ['a broken file', '{"version":1,"calls":[', 'one', 'mcp-inspect.json'],
  ['an empty name', undefined, ' ', 'needs a name'],
])('%s is refused before the server starts', async (_, file, name, message) => {
  const { run, text } = project(file);
  const { code, stdout, stderr } = await run(['call', 'greet', '--save', name, '--', ...STORE]);
  expect([code, stdout, text()]).toEqual([1, '', file]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain('Loaded.');
});

test.each([
  [['tool_error'], 5, 'add --expect-error'],
  [['ok', '--expect-error'], 6, 'the call succeeded'],
  [['exit_during_call', '--expect-error'], 4, 'no valid reply'],
  [['string_result', '--expect-error'], 5, 'no valid reply'],
])('%j is not saved', async (words, code, message) => {
  const { run, text } = project();
  const outcome = await run(['call', ...words, '--save', 'one', '--', ...targets.faulty]);
  expect(outcome).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(text()).toBeUndefined();
});

test('--expect-error saves a JSON-RPC error as what is expected', async () => {
  const { run, text } = project();
  expect((await run(['call', 'rpc_error', '--save', 'one', '--expect-error', '--', ...targets.faulty])).code).toBe(0);
  expect(JSON.parse(text() ?? '').calls[0].expect.error.code).toBeTypeOf('number');
  expect((await run(['test', '--', ...targets.faulty])).code).toBe(0);
});

test('a secret becomes a variable, also where the reply repeats it', async () => {
  const { run, text } = project();
  const words = ['call', 'pay', 'note=Bearer first-secret-value', 'password=second-secret', '--save', 'pays'];
  const { stderr } = await run([...words, '--', ...EVERYDAY], { SHOP_TOKEN: 'first-secret-value' });
  expect(text()).not.toMatch(/first-secret|second-secret/);
  expect(text()).toContain('Bearer ${env:SHOP_TOKEN}');
  expect(stderr).toContain('Set the variable PASSWORD');
  expect((await run(['test', '--', ...EVERYDAY], { SHOP_TOKEN: 'another', PASSWORD: 'x' })).code).toBe(0);
});

test.each(['2025-11-25', '2026-07-28'])('the answers are saved, under %s', async (protocol) => {
  const { run, text } = project();
  const server = ['--', ...EVERYDAY, protocol];
  await run(['call', 'twice', '--answer', '{"why":"yes"}', '--answer', 'decline', '--save', 'asks', ...server]);
  expect(JSON.parse(text() ?? '').calls[0].answers).toEqual([{ why: 'yes' }, 'decline']);
  expect((await run(['test', ...server])).code).toBe(0);
});

test('in a session, an id from an earlier saved call becomes a reference', async () => {
  const cwd = folderWith({});
  const shell = openShell(cwd);
  const server = STORE.map(shellWord).join(' ');
  onTestFinished(async () => void (await shell('mcp-inspect session stop s')));
  await shell(`mcp-inspect session start s -- ${server}`);
  const save = (words: string, name: string) => shell(`mcp-inspect call ${words} --save ${name} --json --session s`);
  const ids: string[] = [];
  for (const name of ['first', 'second'])
    ids.push(JSON.parse((await save('add_note', name)).stdout).structuredContent.result);
  await save(`get_note id=${ids[0]}`, 'gets');
  expect((await save('get_user user_id:=1', 'fixed')).stderr).toContain('arguments.user_id is saved as it was sent');
  const { calls } = JSON.parse(readFileSync(join(cwd, 'mcp-inspect.json'), 'utf8'));
  expect(calls[2].params.arguments.id).toBe(`\${${Object.keys(calls[0].capture)[0]}}`);
  expect((await shell(`mcp-inspect test -- ${server}`)).stdout).toContain('4 passed');
});
