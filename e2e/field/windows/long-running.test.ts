import { expect, test } from 'vitest';
import { soon } from '../../support/vitest.ts';
import { windowsForFile } from './each-file.ts';
import { paste } from './powershell.ts';
import { editableServer, host, marker } from './servers.ts';
import { CLI, DEMO, NODE } from './wine.ts';

const windows = windowsForFile();

async function succeed(...args: string[]) {
  const { code, stdout, stderr } = await windows.cli(args);
  expect(code, stderr).toBe(0);
  return stdout;
}

test('a named session outlives its command, runs the code of the last save, and ends with its server', async () => {
  const { word, count } = marker();
  const server = editableServer(windows, word);
  await succeed('session', 'start', 'notes', '--port', '0', '--watch', '--', ...server.argv);
  expect(await succeed('call', 'greet', 'name=小明', '--session', 'notes')).toBe('Hello, 小明\n');
  server.edit();
  windows.write({ '参数 一.json': { name: '小红' } });
  expect(await succeed('call', 'greet', '--args', '@.\\参数 一.json', '--session', 'notes')).toBe('Welcome, 小红\n');
  expect(count()).toBe(1);

  await succeed('session', 'stop', 'notes');
  await soon(() => expect(count()).toBe(0));
  expect((await windows.cli(['list', '--session', 'notes'])).code).toBe(4);
});

test("a session's question is answered by the command that it prints, in PowerShell 7", async () => {
  // The name of a device cannot be that of a file.
  await succeed('session', 'start', 'con', '--port', '0', '--', ...DEMO);
  const asked = await windows.cli(['call', 'assign_task', 'id=1', '--json', '--session', 'con']);
  expect(asked.code, asked.stderr).toBe(7);
  expect(await paste(windows, JSON.parse(asked.stdout).waiting.command)).toContain('design');
  await succeed('session', 'stop', 'con');
});

test('tap --watch restarts the server behind a host, and ends the old one', async () => {
  const { word, pids } = marker();
  const server = editableServer(windows, word);
  const entry = { command: NODE, args: [CLI, 'tap', '--watch', '--', ...server.argv] };
  const running = windows.start(host(entry, 'greet', 'Welcome, 小明'));
  await running.waitFor('stdout', /Hello, 小明/);
  const [old] = pids();
  expect(old).toBeDefined();
  server.edit();
  const { code, stderr } = await running.finished;
  expect(code, stderr).toBe(0);
  // The new server may stay: a host kills a tap that is slow to end, and then nothing ends the tree.
  expect(pids()).not.toContain(old);
});
