// Wine's taskkill cannot end a tree, so taskkill.py stands in for that of Windows.
import { expect, test } from 'vitest';
import { connectAsPage } from '../../support/page-socket.ts';
import { soon } from '../../support/vitest.ts';
import { windowsForFile } from './each-file.ts';
import { marker } from './servers.ts';
import { CLI, FAULTY, NODE } from './wine.ts';

const windows = windowsForFile();

test.each([
  ['a .cmd file', ['run']],
  ['npx', ['npx', 'notes-server']],
])('a server behind %s that ignores the end of its input is ended', async (_, command) => {
  const { word, count } = marker();
  expect(await windows.cli(['call', 'ok', '--', ...command, '--linger', word])).toMatchObject({
    code: 0,
    stdout: 'done\n',
  });
  await soon(() => expect(count()).toBe(0));
});

test("it is ended when the PATH lacks the system's folder", async () => {
  const { word, count } = marker();
  windows.write({ 'own-path.cjs': "process.env.PATH = 'C:\\\\Program Files\\\\nodejs';" });
  const { code } = await windows.run([
    NODE,
    '--require',
    '.\\own-path.cjs',
    CLI,
    'call',
    'ok',
    '--',
    'run',
    '--linger',
    word,
  ]);
  expect(code).toBe(0);
  await soon(() => expect(count()).toBe(0));
});

test('if taskkill fails, the server itself is still ended, and the command does not wait for it', async () => {
  const { word, count } = marker();
  windows.write({ 'stay.cjs': 'setInterval(() => {}, 1000);' });
  const env = { WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=;taskkill.exe=b' };
  const { code } = await windows.cli(['call', 'ok', '--', NODE, '--require', '.\\stay.cjs', FAULTY[1], word], { env });
  expect(code).toBe(0);
  await soon(() => expect(count()).toBe(0));
});

test('Ctrl-C ends the page and its server, with exit code 130', async () => {
  const { word, count } = marker();
  const inspector = await windows.startInspector(['run', '--linger', word]);
  const page = await connectAsPage(inspector);
  await expect.poll(page.phase, { timeout: 90_000 }).toBe('ready');
  // The launcher, mcp-inspect, cmd.exe and the server.
  expect(count()).toBe(4);
  page.socket.close();
  expect((await inspector.stop()).code).toBe(130);
  await soon(() => expect(count()).toBe(0));
});
