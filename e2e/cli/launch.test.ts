import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, startCli, startInspector, targets, tempDir } from '../support/index.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { isRunning, startedPids } from '../support/pids.ts';
import { needsPosix } from '../support/posix.ts';

const POLL = { timeout: 30_000 };

test('arguments, environment and folder arrive unchanged', async () => {
  const cwd = tempDir();
  const envFile = join(cwd, '.env');
  writeFileSync(envFile, '\uFEFFFIRST=1\r\n# note\r\nQUOTED="中 文"\r\nA=overridden\r\n');
  const argv = ['two words', 'C:\\dir\\', '[a]{b}(c)', '中文', '', '$HOME;*', '--json', '--'];
  const options = ['-e', 'A=b=c', '-e', 'EMPTY=', '--env-file', envFile, '--cwd', cwd];
  const { stdout } = await runCli(['call', 'environment', '--json', ...options, '--', ...targets.faulty, ...argv], {
    env: { INHERITED: 'yes' },
  });
  expect(JSON.parse(JSON.parse(stdout).content[0].text)).toMatchObject({
    argv,
    cwd,
    env: { A: 'b=c', EMPTY: '', FIRST: '1', QUOTED: '中 文', INHERITED: 'yes' },
  });
});

test("on the page's command line, what follows the command is the server's", async () => {
  const inspector = await startInspector([...targets.faulty, '--port', '1', '--help']);
  onTestFinished(() => inspector.stop());
  const page = await connectAsPage(inspector);
  expect(page.state().sessions[0].target.args.slice(1)).toEqual(['--port', '1', '--help']);
});

/** A server under a shell that outlives its stdin and ignores SIGTERM. */
function stubbornServer() {
  needsPosix('a POSIX shell');
  const pidFile = join(tempDir(), 'pids');
  const argv = [
    'sh',
    '-c',
    '"$@"; exit',
    'sh',
    ...targets.faulty,
    '--linger',
    '--ignore-sigterm',
    '--pid-file',
    pidFile,
  ];
  return { argv, running: () => startedPids(pidFile).map(isRunning) };
}

test('no process remains after a headless command', async () => {
  const { argv, running } = stubbornServer();
  expect((await runCli(['call', 'ok', '--', ...argv])).code).toBe(0);
  await expect.poll(running, POLL).toEqual([false]);
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
])('no process remains after %s', async (signal, expectedCode) => {
  const [forCall, forPage] = [stubbornServer(), stubbornServer()];
  const inspectors = [startCli(['call', 'hang', '--', ...forCall.argv]), await startInspector(forPage.argv)];
  const running = () => [...forCall.running(), ...forPage.running()];
  await expect.poll(running, POLL).toEqual([true, true]);
  const outcomes = await Promise.all(inspectors.map((inspector) => inspector.stop(signal)));
  expect(outcomes.map(({ code }) => code)).toEqual([expectedCode, expectedCode]);
  await expect.poll(running, POLL).toEqual([false, false]);
});

test('no process remains after a restart or a disconnect', async () => {
  const { argv, running } = stubbornServer();
  const inspector = await startInspector(argv);
  onTestFinished(() => inspector.stop());
  const page = await connectAsPage(inspector);
  await expect.poll(page.phase, POLL).toBe('ready');
  await page.call('restart');
  await expect.poll(running, POLL).toEqual([false, true]);
  await page.call('disconnect');
  await expect.poll(running, POLL).toEqual([false, false]);
});
