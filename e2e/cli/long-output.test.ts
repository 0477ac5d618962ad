import { shellWord } from '@mcp-inspect/protocol';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { runCli, targets } from '../support/index.ts';
import { openShell } from '../support/shell.ts';

const NOISY = `
import { createInterface } from 'node:readline';
const long = 'line of text\\n'.repeat(10_000);
const tools = Array.from({ length: 200 }, (_, at) => ({ name: 't' + at, description: 'word '.repeat(30), inputSchema: { type: 'object' } }));
const results = {
  initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {}, resources: {} }, serverInfo: { name: 'noisy', version: '1' } },
  ping: {},
  'tools/list': { tools },
  'resources/list': { resources: [] },
  'resources/read': { contents: [{ uri: 'a:b', text: long }] },
};
console.error('chatter at the start');
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const { lines = 0, end, big } = params?.arguments ?? {};
  for (let at = 1; at <= lines; at++) console.error('chatter ' + at);
  if (end) console.error('the cause');
  // The reply must not overtake what was printed.
  if (lines) await new Promise((done) => process.stderr.write('', done));
  if (end === 'exit') process.exit(3);
  const result = method === 'tools/call' ? { content: [{ type: 'text', text: big ? long : 'done' }], isError: end === 'error' } : results[method];
  if (id !== undefined)
    console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'No' } }) }));
}`;
const LONG = `${'line of text\n'.repeat(10_000)}\n`;
const shell = openShell(folderWith({ 'noisy.mjs': NOISY }));
const server = `-- ${shellWord(process.execPath)} noisy.mjs`;

test('without a session, a pipe gets every byte', async () => {
  const { stdout, stderr } = await shell(`mcp-inspect call t1 big:=true lines:=300 ${server}`);
  expect(stdout).toBe(LONG);
  expect(stderr.match(/^chatter \d+$/gm)).toHaveLength(300);
});

describe('--quiet', () => {
  test.each(['call t1 lines:=300', 'list resources', 'exercise t1 --mute large-result'])(
    '%s prints nothing on stderr',
    async (words) => {
      const { stdout, stderr } = await shell(`mcp-inspect ${words} --quiet ${server}`);
      expect([stdout === '', stderr]).toEqual([false, '']);
    },
  );

  test("drops the server's log messages too", async () => {
    const { stdout, stderr } = await runCli(['call', 'flood', 'count=5', '-q', '--', ...targets.load]);
    expect(stdout).toContain('flood done');
    expect(stderr).not.toContain('[log]');
  });

  test.each([
    ['error', 5],
    ['exit', 4],
  ])('keeps the last lines before an %s', async (end, code) => {
    const outcome = await shell(`mcp-inspect call t1 lines:=300 end=${end} -q ${server}`);
    expect(outcome.code).toBe(code);
    expect(outcome.stderr).toMatch(/chatter 300\n *the cause/);
    expect(outcome.stderr).not.toMatch(/chatter (250|at the start)/);
  });

  test('keeps what a server printed before it failed to start', async () => {
    const { code, stderr } = await runCli([
      'list',
      '-q',
      '--',
      process.execPath,
      '-e',
      'console.error("one\\ntwo"); process.exit(1)',
    ]);
    expect(code).toBe(4);
    expect(stderr).toMatch(/^one\ntwo\n/);
  });
});

describe('in a session', () => {
  beforeAll(async () => expect((await shell(`mcp-inspect session start s ${server}`)).code).toBe(0));
  afterAll(() => shell('mcp-inspect session stop s'));

  test('a long result is cut, and the printed command gives the rest without a second call', async () => {
    const { code, stdout, stderr } = await shell('mcp-inspect call t1 big:=true --session s');
    expect([code, stdout.length <= 16_001, LONG.startsWith(stdout)]).toEqual([0, true, true]);
    expect(stderr).toContain('of 130,000 characters');
    const whole = await shell(/mcp-inspect log .*/.exec(stderr)?.[0] ?? 'false');
    expect(whole.stdout.match(/line of text/g)).toHaveLength(10_000);
  });

  test('--full, --json and a resource that is read into a file are whole', async () => {
    expect((await shell('mcp-inspect call t1 big:=true --full --session s')).stdout).toBe(LONG);
    const json = await shell('mcp-inspect call t1 big:=true --json --session s');
    expect(`${JSON.parse(json.stdout).content[0].text}\n`).toBe(LONG);
    expect((await shell('mcp-inspect read a:b --session s > out.txt && cat out.txt')).stdout).toBe(LONG);
  });

  test('a restart with --quiet leaves out what the server prints', async () => {
    expect((await shell('mcp-inspect session restart s')).stderr).toContain('chatter at the start');
    const { code, stderr } = await shell('mcp-inspect session restart s --quiet');
    expect([code, stderr.includes('chatter')]).toEqual([0, false]);
  });

  test('a long catalog keeps its names', async () => {
    const { stdout, stderr } = await shell('mcp-inspect list tools --session s');
    expect(stdout).toContain('t199()');
    expect(stdout).not.toContain('word');
    expect(stderr).toContain('--full');
  });

  test('a flood shows its start and its end', async () => {
    const { stderr } = await shell('mcp-inspect call t1 lines:=300 end=error --session s');
    expect(stderr).toMatch(
      /chatter 100\n[\s\S]*181 lines .*mcp-inspect log --session s\nchatter 282\n[\s\S]*the cause/,
    );
    expect(stderr).not.toContain('chatter 101');
  });
});
