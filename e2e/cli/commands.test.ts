import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../apps/cli/src/command-table.ts';
import { runCli, targets, tempDir } from '../support/index.ts';
import { runTraced } from '../support/traced.ts';

const onDemo = (...args) => runCli([...args, '--', ...targets.demo]);
const jsonFromDemo = async (...args) => JSON.parse((await onDemo(...args, '--json')).stdout);

test('list prints every kind, or the one asked for', async () => {
  expect(Object.keys(await jsonFromDemo('list'))).toEqual(['tools', 'resources', 'resourceTemplates', 'prompts']);
  expect(await jsonFromDemo('list', 'templates')).toEqual({
    resourceTemplates: expect.arrayContaining([expect.objectContaining({ uriTemplate: 'board://tasks/{id}' })]),
  });
  const { stdout } = await onDemo('list');
  for (const name of ['create_task', 'board://summary', 'plan_day']) expect(stdout).toContain(name);
});

test("the tool's schema types key=text, and pairs go on top of --args", async () => {
  const file = join(tempDir(), 'args.json');
  writeFileSync(file, '\uFEFF{\r\n "title": "old", "kept": true\r\n}\r\n');
  const pairs = ['title=123', 'raw:=[1]', 'eq=a=b'];
  const created = await runTraced(['call', 'create_task', '--args', `@${file}`, ...pairs, '--', ...targets.demo]);
  expect(created.sent.at(-1).params.arguments).toEqual({ title: '123', kept: true, raw: [1], eq: 'a=b' });
  const slow = await runTraced(['call', 'slow', 'ms=5', '--', ...targets.faulty]);
  expect(slow.sent.at(-1).params.arguments).toEqual({ ms: 5 });
});

test('read, prompt and send print their results', async () => {
  expect((await jsonFromDemo('read', 'board://summary')).contents[0].uri).toBe('board://summary');
  expect((await jsonFromDemo('prompt', 'review_task', 'id=1')).messages[0].role).toBe('user');
  expect((await jsonFromDemo('send', 'prompts/list', '{}')).prompts).toHaveLength(3);
  expect(await onDemo('send', 'no/such')).toMatchObject({ code: 5, stderr: expect.stringContaining('-32601') });
});

test('binary content is summarised for people', async () => {
  const { stdout } = await onDemo('read', 'board://chart.png');
  expect(stdout).toContain('image/png');
  expect(stdout.length).toBeLessThan(200);
});

test('a headless command keeps no trace unless asked', async () => {
  const home = tempDir();
  expect((await runCli(['list', '--', ...targets.faulty], { home })).code).toBe(0);
  expect(readdirSync(home)).toEqual([]);
});

test.each([
  [['list'], /Name the server after --/],
  [['list', 'things', '--', 'node'], /things/],
  [['list', '--nope', '--', 'node'], /unknown option '--nope'/],
  [['call', '--', 'node'], /missing required argument/],
  [['call', 'x', 'novalue', '--', 'node'], /novalue/],
  [['call', 'x', 'a:={', '--', 'node'], /JSON/],
  [['call', 'x', '--args', '[]', '--', 'node'], /object/],
  [['call', 'x', '--args', '@no-such-file.json', '--', 'node'], /no-such-file\.json/],
  [['list', '--timeout', 'soon', '--', 'node'], /timeout/i],
  [['list', '--protocol', '1999-01-01', '--', 'node'], /2026-07-28/],
  [['list', '-e', 'NOVALUE', '--', 'node'], /KEY=VALUE/],
  [['list', '-H', 'A: b', '--', 'node'], /--header is for a URL/],
  [['list', '-H', 'A: b\r\nC: d', '--', 'http://127.0.0.1:9/mcp'], /header/i],
  [['--port', '70000'], /0 to 65535/],
])('%j is refused with exit 1', async (args, message) => {
  const { code, stdout, stderr } = await runCli(args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(message);
});

test('--help starts with examples and the commands by job, and each has help of its own', async () => {
  const { stdout } = await runCli(['--help']);
  const [overview] = stdout.split('\nOptions:\n');
  expect(overview.match(/^\S.*:$/gm)).toEqual([
    'Examples:',
    'Use a server:',
    'See what is wrong:',
    'With a model:',
    'Debug:',
    'Test:',
    'Keep a server running:',
    'Traces and tokens:',
  ]);
  const names = [...overview.matchAll(/^ {2}([a-z-]+) {2}/gm)].map(([, name]) => name);
  expect(names).toEqual(Object.keys(COMMANDS));
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  for (const name of names) {
    const help = await runCli([name, '--help']);
    expect(help).toMatchObject({ code: 0, stdout: expect.stringContaining(`Usage: mcp-inspect ${name}`) });
  }
});
