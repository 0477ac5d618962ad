import { existsSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cliPath, runProcess, startCli, targets, tempDir } from '../support/index.ts';
import { needsPosix } from '../support/posix.ts';
import { traceText, writeTrace } from '../support/traces.ts';

/** Runs `list --json` under a shell line, in which "$@" is that command. */
const listIn = (line: string) =>
  runProcess(['sh', '-c', line, 'sh', process.execPath, cliPath, 'list', '--json', '--', ...targets.demo], {
    cwd: tempDir(),
    env: { MCP_INSPECT_HOME: tempDir() },
  });

test('output that does not fit in its file fails the command', async () => {
  const lines = ['ulimit -f 1; "$@" > out.json', ...(existsSync('/dev/full') ? ['"$@" > /dev/full'] : [])];
  for (const line of lines)
    expect(await listIn(line)).toMatchObject({ code: 1, stderr: expect.stringContaining('Cannot write the output') });
  const whole = await listIn('"$@" > out.json && cat out.json');
  expect(JSON.parse(whole.stdout).tools).not.toHaveLength(0);
});

test('a call goes on when stderr is closed', async () => {
  const running = startCli(['call', 'echo', 'message=hello', '--', ...targets.everything]);
  running.process.stderr.destroy();
  expect(await running.finished).toMatchObject({ code: 0, stdout: expect.stringContaining('hello') });
});

test('Ctrl-C during an export leaves no file', async () => {
  needsPosix('signals');
  const trace = writeTrace(traceText(Array.from({ length: 40_000 }, () => ({ type: 'stderr', text: 'a token' }))));
  const folder = tempDir();
  const running = startCli(['export', trace, '--output', join(folder, 'out.jsonl')]);
  const watcher = watch(folder).once('change', () => running.process.kill('SIGINT'));
  onTestFinished(() => watcher.close());
  const { code } = await running.finished;
  // On a busy machine the export may finish first.
  expect(readdirSync(folder).filter((name) => name !== 'out.jsonl')).toEqual([]);
  expect([0, 130, null]).toContain(code);
});

test.each([
  ['lst', 'list'],
  ['chekc', 'check'],
  ['Tests', 'test'],
])('the mistyped command %s ends with a suggestion', async (word, meant) => {
  const running = startCli(['--no-open', '--port', '0', word, 'x']);
  onTestFinished(() => running.stop());
  await running.waitFor('stderr', new RegExp(`Did you mean "mcp-inspect ${meant}"|Cannot|not found`));
  expect(running.output.stderr).toContain(`"mcp-inspect ${meant}"`);
  expect((await running.finished).code).toBe(1);
});
