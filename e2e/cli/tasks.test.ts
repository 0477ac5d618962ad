import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, startCli, startProcess } from '../support/index.ts';
import { startOnTerminal } from '../support/terminal.ts';

const server = [process.execPath, fileURLToPath(new URL('../servers/task-server.mjs', import.meta.url))];
const call = (...args) => runCli(['call', ...args, '--', ...server]);

test('a task gets its input and ends with its result', async () => {
  expect(await call('asks', '--answer', '{"city":"北京"}')).toMatchObject({ code: 0, stdout: 'accept: 北京\n' });
});

test.each([
  ['fails', '', 'Error -32603: The disk is full\nInternal error: the handler failed\n'],
  [
    'fails_silently',
    '',
    expect.stringMatching(
      /^The task failed, but its reply has no error. Its status message is: The worker died\nerror invalid-task\n/,
    ),
  ],
  ['tool_error', 'No such city\n', 'The tool reported an error (isError).\n'],
  ['gives_up', '', 'Task cancelled: An operator stopped it\n'],
])('the task %s ends with the reason', async (tool, stdout, stderr) => {
  expect(await call(tool)).toMatchObject({ code: 5, stdout, stderr });
});

test('a terminal shows the status of a task', async () => {
  const terminal = startOnTerminal(['call', 'endless', '--', ...server]);
  onTestFinished(() => terminal.stop());
  expect((await terminal.waitFor('stdout', /Task working: (\p{Script=Han}{4})/u))[1]).toBe('正在索引');
});

test('Ctrl-C cancels a task on a remote server, after any number of polls', async () => {
  const remote = startProcess([...server, '--http']);
  onTestFinished(() => remote.stop());
  const [url] = await remote.waitFor('stdout', /http\S+/);
  const cli = startCli(['call', 'endless', '--', url]);
  await remote.waitFor('stderr', /polled 15 times/);
  expect(await cli.stop('SIGINT')).toMatchObject({ code: 130, stderr: 'Cancelled by the user.\n' });
  await remote.waitFor('stderr', /cancelled 任务-1/);
});
