import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCli, targets, tempDir } from '../support/index.ts';
import { startSession } from '../support/named-session.ts';
import { startOnTerminal } from '../support/terminal.ts';

describe.each(['2025-11-25', '2026-07-28'])('in %s', (revision) => {
  const call = (...args) => runCli(['call', ...args, '--protocol', revision, '--', ...targets.demo]);

  test('--answer fills a form', async () => {
    const { stdout } = await call('assign_task', 'id=1', '--answer', '{"team":"design","priority":"high"}');
    expect(stdout).toContain('to design, with high priority');
  });

  test('with no terminal and no answer, a question is declined aloud', async () => {
    const { stdout, stderr } = await call('assign_task', 'id=1');
    expect(stdout).toContain('chose to decline');
    expect(stderr).toMatch(/Declined .*--answer/);
  });

  test('--answer replies as the model, and --root is offered', async () => {
    expect((await call('suggest_steps', 'id=1', '--answer', '先写测试')).stdout).toContain('先写测试');
    const folder = tempDir();
    expect((await call('show_workspace', '--root', folder)).stdout).toContain(pathToFileURL(folder).href);
  });
});

test('a capability that was not declared is refused', async () => {
  const ask = ['call', 'ask_client', 'method=roots/list'];
  const { stdout } = await runCli([...ask, '--capabilities', '{}', '--', ...targets.faulty]);
  expect(JSON.parse(stdout).error).toMatchObject({ code: -32601, message: expect.stringContaining('roots') });
});

test('a call runs as a task if the tool requires it', async () => {
  const { code, stdout } = await runCli([
    'call',
    'simulate-research-query',
    'topic=tides',
    '--',
    ...targets.everything,
  ]);
  expect(code).toBe(0);
  expect(stdout).toContain('Research Report: tides');
});

test('on a terminal, the question is asked field by field', async () => {
  const terminal = startOnTerminal(['call', 'assign_task', 'id=1', '--', ...targets.demo]);
  onTestFinished(() => terminal.stop());
  for (const [prompt, typed] of [
    [/\[a\]ccept.*: /, 'a'],
    [/team\* .*: /, 'design'],
    [/priority.*: /, ''],
    [/notes.*: /, ''],
  ]) {
    await terminal.waitFor('stdout', prompt);
    terminal.process.stdin.write(`${typed}\n`);
  }
  expect((await terminal.finished).stdout).toContain('to design, with normal priority');
});

const ESCAPES_CHINESE = String.raw`
  const send = (message) => console.log(
    JSON.stringify({ jsonrpc: '2.0', ...message }).replace(/[^ -~]/g, (c) => '\\u' + c.charCodeAt().toString(16)));
  const requestedSchema = { type: 'object', properties: { 颜色: { type: 'string', enum: ['红', '绿'] } }, required: ['颜色'] };
  require('readline').createInterface(process.stdin).on('line', (line) => {
    const { id, method } = JSON.parse(line);
    const serverInfo = { name: 'colours', version: '1' };
    if (method === 'initialize') send({ id, result: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo } });
    if (method === 'tools/list') send({ id, result: { tools: [{ name: 'paint', inputSchema: { type: 'object' } }] } });
    if (method === 'tools/call') send({ id: 'q', method: 'elicitation/create', params: { message: '?', requestedSchema } });
  })`;

test('a question whose Chinese is escaped shows its required field and its choices', async () => {
  const server = ['--protocol', 'legacy', '--', process.execPath, '-e', ESCAPES_CHINESE];
  const { run } = await startSession(server);
  expect((await run(['call', 'paint'])).stderr).toContain('颜色* ("红" | "绿")');
});
