import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { COMMANDS } from '../../apps/cli/src/command-table.ts';
import { runCli } from '../support/cli.ts';
import { folderWith } from '../support/folders.ts';
import { inRepo, tempDir } from '../support/paths.ts';
import { findBypasses, pseudo, pseudoBuild } from '../support/pseudo-language.ts';
import { targets } from '../support/targets.ts';

let build: ReturnType<typeof pseudoBuild>;
beforeAll(() => {
  build = pseudoBuild(['Get a prompt']);
});

async function linesOf(args: string[], cwd = tempDir()) {
  const { stdout, stderr } = await runCli(args, { ...build, cwd });
  expect(stdout + stderr).toMatch(/[ａ-ｚ]/);
  return `${stdout}\n${stderr}`.split('\n');
}

/** What is typed stays as it is: an example, an option's form, and the values that it takes. */
const withoutSyntax = (line: string) =>
  line.replace(/mcp-inspect .*|<.*?>|\[.*?\]|^ {2}[a-z-]+(?= {2})|\([ａ-ｚ]+: .*/g, '');
const VALUES = 'auto, legacy, error, warning, html, har, jsonl, chat, responses, anthropic, gemini';

test('no text bypasses the catalog in any help, and a message that is left in English is found', async () => {
  const helps = [];
  for (const name of Object.keys(COMMANDS).filter((each) => each !== 'prompt'))
    helps.push(...(await linesOf([name, '--help'])));
  expect(findBypasses(helps.map(withoutSyntax), VALUES)).toEqual([]);
  const found = findBypasses((await linesOf(['--help'])).map(withoutSyntax), VALUES);
  expect(found.map((line) => line.trim())).toEqual(['Get a prompt']);
});

test.each([
  'list --nope',
  'list --jsno',
  'list tools more',
  'list nothing',
  'list --timeout',
  'list --transport pigeon',
  '--port many',
  'read',
  'prune',
])('nor in Commander’s error for: %s', async (line) => {
  const lines = await linesOf(line.split(' '));
  expect(lines.join('')).toContain(pseudo('error'));
  expect(
    findBypasses(
      lines.map(withoutSyntax),
      `${line} uri tools resources templates prompts skills events stdio http sse`,
    ),
  ).toEqual([]);
});

const failing = { method: 'tools/call', params: { name: 'list_tasks' }, expect: { contains: '无' } };

test.each([
  ['list', ['list'], targets.demo],
  ['a tool’s error', ['call', 'complete_task', 'id=999'], targets.demo],
  ['check', ['check'], targets.careless],
  ['exercise', ['exercise', 'create_task'], targets.demo],
  ['test', ['test', '--coverage=90', '--fail-on', 'warning'], targets.demo],
  ['a failed start', ['list'], [...targets.faulty, '--exit-at-start', '7']],
  ['a missing program', ['list'], ['no-such-program']],
])('nor in the output of %s', async (_, args, target) => {
  const cwd = folderWith({ 'mcp-inspect.json': { version: 1, calls: [{ name: '甲', ...failing }] } });
  const lines = await linesOf([...args, '--trace', 'trace.jsonl', '--', ...target], cwd);
  const trace = readFileSync(join(cwd, 'trace.jsonl'), 'utf8');
  expect(trace, 'a trace stays English').not.toMatch(/[ａ-ｚ]/);
  const events = trace
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const wire = events.filter(({ type }) => /^(frame|stdout|stderr)$/.test(type)).map(({ text }) => text);
  expect(findBypasses(lines, [...wire, JSON.stringify(failing)].join('\n'))).toEqual([]);
});

test('nor in the findings of a trace from version 0.1.0', async () => {
  const path = inRepo('e2e/contract/fixtures/inputs/faults.jsonl');
  const events = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const wire = events.filter(({ type }) => /^(frame|stdout|stderr)$/.test(type)).map(({ text }) => text);
  expect(findBypasses(await linesOf(['check', path]), wire.join('\n'))).toEqual([]);
});
