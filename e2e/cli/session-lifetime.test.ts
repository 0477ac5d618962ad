import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { behindGate } from '../support/gate.ts';
import { inRepo, runCli, startCli, targets, tempDir } from '../support/index.ts';
import { startSession } from '../support/named-session.ts';
import { isRunning, startedPids } from '../support/pids.ts';
import { soon } from '../support/vitest.ts';

const readRecord = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const filesIn = (home: string) => readdirSync(home, { recursive: true }).filter((name) => /\.\w+$/.test(String(name)));

async function startFaulty(...options: string[]) {
  const pidFile = join(tempDir(), 'pids');
  const session = await startSession([...options, '--', ...targets.faulty, '--pid-file', pidFile]);
  const record = readRecord(session.recordPath);
  return { ...session, record, running: () => [record.pid, ...startedPids(pidFile)].filter(isRunning) };
}

test('stop leaves no process and no record', async () => {
  const { cli, run, running, recordPath } = await startFaulty();
  expect(running()).toHaveLength(2);
  expect((await cli(['session', 'stop', 'dev'])).code).toBe(0);
  expect(existsSync(recordPath)).toBe(false);
  await soon(() => expect(running()).toEqual([]));
  expect(await run(['list'])).toMatchObject({ code: 4, stderr: expect.stringContaining('no session named "dev"') });
});

test('a session ends when it has been idle, but not during a call', async () => {
  const calls = [{ name: 'holds', method: 'tools/call', params: { name: 'hold' } }];
  const [home, cwd] = [tempDir(), folderWith({ 'mcp-inspect.json': { version: 1, calls } })];
  const recordPath = join(home, 'sessions/session-dev.json');
  const server = behindGate(inRepo('e2e/servers/paused-server.mjs'));
  const starting = startSession(['--idle', '1s', '--timeout', '0', '--', ...server.command], { home });
  const { pid } = await soon(() => readRecord(recordPath));
  // The idle time begins after the start, so the command must be running by then. Its early report shows that it is.
  const held = runCli(['test', '--junit', 'report.xml', '--session', 'dev'], { home, cwd });
  await soon(() => expect(existsSync(join(cwd, 'report.xml'))).toBe(true));
  server.open();
  const { run } = await starting;
  // Longer than the idle time.
  await sleep(2000);
  await soon(async () => expect((await run(['call', 'release'])).stdout).toBe('1\n'));
  expect((await held).code).toBe(0);
  await soon(() => expect([isRunning(pid), existsSync(recordPath)]).toEqual([false, false]));
});

test('of two starts under one name, one runs and the other leaves nothing', async () => {
  const home = tempDir();
  const both = await Promise.all([startSession(['--demo'], { home }), startSession(['--demo'], { home })]);
  expect(both.map(({ started }) => started.code).sort()).toEqual([0, 1]);
  expect(filesIn(home).filter((name) => String(name).endsWith('.jsonl'))).toHaveLength(1);
  expect((await both[0].run(['list', 'tools'])).code).toBe(0);
});

test('a call that a restart, a stop or a crash of the session ends says why', async () => {
  const crash = `if (process.argv.includes('serve')) setInterval(() => {
    if (require('fs').existsSync(__dirname + '/now')) throw new Error('A bug');
  }, 50).unref();`;
  const [home, folder] = [tempDir(), folderWith({ 'crash.cjs': crash })];
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'crash.cjs'))}` };
  const target = ['--', process.execPath, inRepo('e2e/servers/paused-server.mjs')];
  const { cli, run } = await startSession(target, { home });
  async function interrupt(how: () => unknown) {
    const held = run(['call', 'hold']);
    await soon(async () => expect((await run(['log', '--filter', 'status:pending'])).stdout).toContain('hold'));
    await how();
    expect((await held).code).toBe(4);
    return (await held).stderr;
  }
  expect(await interrupt(() => cli(['session', 'restart', 'dev']))).toContain('restarted while this command');
  expect(await interrupt(() => cli(['session', 'stop', 'dev']))).toContain('"dev" ended while this command');
  await startSession(target, { home, env });
  expect(await interrupt(() => writeFileSync(join(folder, 'now'), ''))).toMatch(/Error: A bug.*"dev" ended while/s);
});

test('a failed start gives the diagnosis of any other command, and leaves nothing', async () => {
  const target = ['--', process.execPath, 'missing.mjs'];
  const [{ started, home }, plain] = await Promise.all([startSession(target), runCli(['list', ...target])]);
  const diagnosis = ({ stderr }: { stderr: string }) => /Could not connect.*/s.exec(stderr)?.[0];
  expect([started.code, started.stdout, diagnosis(started)]).toEqual([4, '', diagnosis(plain) ?? 'a diagnosis']);
  expect(filesIn(home)).toEqual([]);
});

test('Ctrl-C during a start leaves nothing', async () => {
  const [home, cwd] = [
    tempDir(),
    folderWith({ 'mute.mjs': 'console.error(process.pid); setInterval(() => {}, 1000)' }),
  ];
  const starting = startCli(['session', 'start', 'dev', '--port', '0', '--', process.execPath, 'mute.mjs'], {
    home,
    cwd,
  });
  const [serverPid] = await starting.waitFor('stderr', /^\d+$/m);
  const { pid } = readRecord(join(home, 'sessions/session-dev.json'));
  expect((await starting.stop('SIGINT')).code).toBe(130);
  expect([[pid, Number(serverPid)].filter(isRunning), filesIn(home)]).toEqual([[], []]);
});

test('a killed session takes its server with it, is named as ended, and can be started again', async () => {
  const { run, record, running, home } = await startFaulty();
  process.kill(record.pid, 'SIGKILL');
  await soon(() => expect(running()).toEqual([]));
  expect(await run(['list'])).toMatchObject({ code: 4, stderr: expect.stringContaining('is no longer running') });
  expect((await startSession(['--demo'], { home })).started.code).toBe(0);
});

test('another release is refused but can be stopped, and an unknown record is left alone', async () => {
  const { run, cli, record, recordPath, running } = await startFaulty();
  for (const [content, message] of [
    [JSON.stringify({ ...record, version: 2 }), 'Another version of mcp-inspect wrote the record'],
    ['{', 'is damaged'],
    [JSON.stringify({ ...record, release: '0.0.1' }), 'runs mcp-inspect 0.0.1'],
  ] as const) {
    writeFileSync(recordPath, content);
    expect(await run(['list'])).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(readFileSync(recordPath, 'utf8')).toBe(content);
  }
  expect((await cli(['session', 'stop', 'dev'])).code).toBe(0);
  await soon(() => expect(running()).toEqual([]));
});

test("a session needs its record's token, which only the user can read", async () => {
  const { record, recordPath, run } = await startFaulty();
  expect([recordPath, dirname(recordPath)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  const fixture = readRecord(inRepo('packages/inspector/fixtures/named-session-v1.json'));
  expect(Object.keys(record)).toEqual(Object.keys(fixture));
  const say = (lines: string) => text(connect(record.port, '127.0.0.1').end(lines)).catch(() => '');
  for (const first of ['"wrong"', '{"do":"stop"}', 'GET / HTTP/1.1', 'x'.repeat(1000)])
    expect(await say(`${first}\n{"do":"stop"}\n`)).toBe('');
  expect(await say(`"${record.token}"\nnull\n`)).toMatch(new RegExp(`^("${record.proof}"\n)?$`));
  expect((await run(['list', 'tools'])).code).toBe(0);
});

test('a program that has taken the port of an ended session gets no argument and no variable', async () => {
  let received = '';
  const other = createServer((socket) => {
    socket
      .on('error', () => {})
      .on('data', (data) => {
        received += data;
        socket.write('"a guess"\n');
      });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const fixture = readRecord(inRepo('packages/inspector/fixtures/named-session-v1.json'));
  const record = { ...fixture, pid: process.pid, port: (other.address() as AddressInfo).port };
  const home = folderWith({ 'sessions/session-dev.json': record });
  expect((await runCli(['call', 'greet', '--session', 'dev'], { home })).code).toBe(4);
  expect(received).toBe(`"${record.token}"\n`);
  expect((await runCli(['session', 'list'], { home })).stderr).toContain('Its record has been removed');
  expect(filesIn(home)).toEqual([]);
});

test('a call with --session loads only the first files of the program', async () => {
  const { run } = await startFaulty();
  const report = "process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))))";
  const preload = join(folderWith({ 'report.cjs': report }), 'report.cjs');
  const { code, stderr } = await run(['send', 'tools/list'], { env: { NODE_OPTIONS: `--require ${preload}` } });
  const loaded: string[] = JSON.parse(stderr.trim().split('\n').at(-1) ?? '');
  expect(code).toBe(0);
  expect(loaded.reduce((bytes, path) => bytes + statSync(path).size, 0)).toBeLessThan(20_000);
});
