import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { COMMANDS } from '../../apps/cli/src/command-table.ts';
import { PROVIDERS } from '../../packages/model/src/index.ts';
import { runCli } from '../support/cli.ts';
import { folderWith } from '../support/folders.ts';
import { startScriptedModel } from '../support/model.ts';
import { inRepo, tempDir } from '../support/paths.ts';
import { findBypasses, foreignTextOf, pseudo, pseudoBuild } from '../support/pseudo-language.ts';
import { targets } from '../support/targets.ts';

let build: ReturnType<typeof pseudoBuild>;
// Reading every source file takes a while on a busy machine.
beforeAll(() => {
  build = pseudoBuild(['Get a prompt']);
}, 300_000);

async function linesOf(args: string[], cwd = tempDir()) {
  const { stdout, stderr } = await runCli(args, { ...build, cwd });
  expect(stdout + stderr).toMatch(/[ａ-ｚ]/);
  // A source's title is the name of an English document. Wrapped help is joined again.
  return `${stdout}\n${stderr}`
    .replace(/\n {20,}/g, ' ')
    .split('\n')
    .filter((line) => !line.includes(pseudo('Source:')));
}

/** What is typed stays as it is: an example, an option's form, and the values that it takes. */
const withoutSyntax = (line: string) =>
  line.replace(/mcp-inspect .*|<.*?>|\[.*?\]|^ {2}(?!mcp-inspect)[a-z-]+ |\([ａ-ｚ]+: .*/g, '');
const VALUES = [...PROVIDERS.map(({ id }) => id), 'auto', 'legacy'].join();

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
      `${line} kind uri tools resources templates prompts skills events stdio http sse`,
    ),
  ).toEqual([]);
});

/** The roots of a change's path, which `diff --json` has too, and the name of a type. */
const DIFF_TERMS = 'input, output, any';
const failing = { method: 'tools/call', params: { name: 'list_tasks' }, expect: { contains: '无' } };

test.each([
  ['list', ['list'], targets.demo],
  ['a tool’s error', ['call', 'complete_task', 'id=999'], targets.demo],
  ['describe', ['describe', 'create_task'], targets.demo],
  ['diff', ['diff', 'before.json'], targets.demo],
  ['check', ['check'], targets.careless],
  ['exercise', ['exercise', 'create_task'], targets.demo],
  ['test', ['test', '--coverage=90', '--fail-on', 'warning'], targets.demo],
  ['a failed start', ['list'], [...targets.faulty, '--exit-at-start', '7']],
  ['a missing program', ['list'], ['no-such-program']],
])('nor in the output of %s', async (_, args, target) => {
  const cwd = folderWith({
    'before.json': { tools: [{ name: '乙' }, { name: 'list_tasks', inputSchema: {} }] },
    'mcp-inspect.json': { version: 1, calls: [{ name: '甲', ...failing }] },
  });
  const lines = await linesOf([...args, '--trace', 'trace.jsonl', '--', ...target], cwd);
  const trace = readFileSync(join(cwd, 'trace.jsonl'), 'utf8');
  expect(trace, 'a trace stays English').not.toMatch(/[ａ-ｚ]/);
  expect(findBypasses(lines, foreignTextOf(trace) + JSON.stringify(failing) + DIFF_TERMS)).toEqual([]);
});

test('nor in the findings and the log of a trace from version 0.1.0', async () => {
  const path = inRepo('e2e/contract/fixtures/inputs/faults.jsonl');
  const lines = [...(await linesOf(['check', path])), ...(await linesOf(['log', path]))];
  expect(lines.join()).toContain(pseudo('The server exited with code 3'));
  expect(findBypasses(lines, foreignTextOf(readFileSync(path, 'utf8')))).toEqual([]);
});

test.each([[['ask', '你好', '--allow', 'all']], [['eval', '--runs', '1']]])('nor in the output of %j', async (args) => {
  const model = await startScriptedModel([
    { calls: [{ name: 'list_tasks', arguments: '{"limit":"甲"}' }] },
    { text: '好' },
  ]);
  onTestFinished(model.stop);
  const evals = [{ name: '甲', prompt: '你好', expect: { calls: [{ tool: 'create_task' }] } }];
  const cwd = folderWith({ 'mcp-inspect.json': { version: 1, evals } });
  const flags = ['--model', '乙', '--model-url', model.url, '--trace', 'trace.jsonl', '--demo'];
  const lines = await linesOf([...args, ...flags], cwd);
  const trace = readFileSync(join(cwd, 'trace.jsonl'), 'utf8');
  expect(trace, 'what a model is told stays English').not.toMatch(/[ａ-ｚ]/);
  expect(lines.join()).toContain('list_tasks');
  expect(findBypasses(lines, foreignTextOf(trace))).toEqual([]);
});
