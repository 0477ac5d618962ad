import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCli, targets, tempDir } from '../support/index.ts';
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
