import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { cliPath, runCli, startCli, startProcess, targets, tempDir } from '../support/index.ts';
import { isRunning } from '../support/pids.ts';
import { needsPosix } from '../support/posix.ts';
import { connectHost, readTap, tapEntry } from '../support/tap.ts';
import { soon } from '../support/vitest.ts';

const node = (script) => [process.execPath, '-e', script];
const ECHO = node('process.stdin.pipe(process.stdout)');

test.each(['2025-11-25', '2026-07-28'])('a %s host works through the tap, which records with no page', async (era) => {
  const home = tempDir();
  const host = await connectHost(era, tapEntry(targets.demo, home, { NOTES_DB: 'postgres://hunter2' }));
  const { tools } = await host.listTools();
  const created = await host.callTool({ name: 'create_task', arguments: { title: '写文档' } });
  expect(created.structuredContent.title).toBe('写文档');
  await host.close();

  await soon(() => expect(readTap(home).events.at(-1)).toEqual(expect.objectContaining({ type: 'close' })));
  const { path, conversation, calls } = readTap(home);
  expect(calls).toEqual(['create_task ok']);
  expect(conversation.catalog.entries('tools').map(({ id }) => id)).toEqual(tools.map(({ name }) => name));
  expect(conversation.connection).toMatchObject({ revision: era, tapped: true, phase: 'closed' });
  expect(conversation.connection.client.info).toContain('test-host');
  expect(readFileSync(path, 'utf8')).toContain('"NOTES_DB":"[masked]"');
  expect(readFileSync(path, 'utf8')).not.toContain('hunter2');
  await soon(() => expect(readdirSync(join(home, 'taps'))).toEqual([]));
});

test('passes megabytes of any bytes, stderr and the exit code, and adds nothing', () => {
  const input = randomBytes(3_000_000);
  const server = node('process.stdin.pipe(process.stdout); process.stderr.write("\\x1b[1m半"); process.exitCode = 42');
  const env = { ...process.env, MCP_INSPECT_HOME: tempDir() };
  const run = spawnSync(process.execPath, [cliPath, 'tap', '--', ...server], { input, env, maxBuffer: 1e7 });
  expect(run.stdout.equals(input)).toBe(true);
  expect([String(run.stderr), run.status]).toEqual(['\x1b[1m半', 42]);
});

test('takes variables for the server as other commands do', async () => {
  const cwd = tempDir();
  writeFileSync(join(cwd, '.env'), 'FIRST=one\n');
  const server = node('console.log(process.env.FIRST, process.env.SECOND)');
  const outcome = await runCli(['tap', '--env-file', '.env', '-e', 'SECOND=a=b', '--', ...server], { cwd });
  expect(outcome).toMatchObject({ code: 0, stdout: 'one a=b\n' });
});

test("masks a config's secret in the server's command", async () => {
  const cwd = folderWith({
    'hunter2-hunter2/server': '#!/bin/sh\n',
    'servers.json': { mcpServers: { one: { command: './${API_TOKEN}/server' } } },
  });
  const home = tempDir();
  const outcome = await runCli(['tap', '--config', 'servers.json'], {
    cwd,
    home,
    env: { API_TOKEN: 'hunter2-hunter2' },
  });
  expect(outcome.code, outcome.stderr).toBe(0);
  const { path, events } = readTap(home);
  expect(events.find(({ type }) => type === 'process-start').command).toBe('./[masked]/server');
  expect(readFileSync(path, 'utf8')).not.toContain('hunter2');
});

test('passes signals on, and ends by the one that ended the server', async () => {
  needsPosix('signals');
  const script = 'process.on("SIGHUP", () => console.log("reloaded")); console.log("up"); process.stdin.resume()';
  const tap = startCli(['tap', '--', ...node(script)]);
  await tap.waitFor('stdout', /up/);
  tap.process.kill('SIGHUP');
  await tap.waitFor('stdout', /reloaded/);
  await tap.stop('SIGTERM');
  expect(tap.process.signalCode).toBe('SIGTERM');
  expect(readTap(tap.home).events.slice(-2)).toMatchObject([{ signal: 'SIGTERM' }, { type: 'close' }]);
});

test.each(['SIGTERM', 'SIGKILL'])('leaves no stubborn server behind after %s', async (signal) => {
  needsPosix('a POSIX shell');
  const script = 'process.on("SIGTERM", () => {}); console.log(process.pid); setInterval(() => {}, 1000)';
  const tap = startCli(['tap', '--', 'sh', '-c', '"$@"; true', 'sh', ...node(script)]);
  const [pid] = await tap.waitFor('stdout', /\d+/);
  await tap.stop(signal);
  await soon(() => expect(isRunning(Number(pid))).toBe(false));
});

test('a SIGTERM to the server itself is a fault only if the host stays', async () => {
  needsPosix('signals');
  const server = node('console.log(process.pid); setInterval(() => {}, 1000)');
  const [left, stayed] = [startCli(['tap', '--', ...server]), startCli(['tap', '--', ...server])];
  for (const tap of [left, stayed]) {
    const [pid] = await tap.waitFor('stdout', /\d+/);
    if (tap === left) await new Promise((done) => tap.process.stdin.end(done));
    process.kill(Number(pid), 'SIGTERM');
    await tap.finished;
  }
  expect([left, stayed].map(({ home }) => readTap(home).events.at(-1).failure?.kind)).toEqual([undefined, 'exited']);
});

test('records a crash and a command that cannot start', async () => {
  const crashed = startCli(['tap', '--', ...node('console.error("no key"); process.exit(3)')]);
  expect(await crashed.finished).toEqual({ code: 3, stdout: '', stderr: 'no key\n' });
  expect(readTap(crashed.home).events.at(-1).failure).toMatchObject({ kind: 'exited', stderr: ['no key'] });

  const missing = startCli(['tap', '--', 'no-such-server']);
  expect(await missing.finished).toMatchObject({
    code: 4,
    stdout: '',
    stderr: expect.stringContaining('no such command'),
  });
  expect(readTap(missing.home).events.at(-1).failure).toMatchObject({ kind: 'spawn' });
});

test('traffic flows when the disk fills, and the gap is reported', async () => {
  const argv = [
    'sh',
    '-c',
    'trap "" XFSZ; ulimit -f 64; exec "$@"',
    'sh',
    process.execPath,
    cliPath,
    'tap',
    '--',
    ...ECHO,
  ];
  const tap = startProcess(argv, { env: { MCP_INSPECT_HOME: tempDir() } });
  const sent = `${'x'.repeat(100_000)}\n`;
  tap.process.stdin.write(sent);
  await tap.waitFor('stderr', /Cannot write .*Traffic still flows/);
  tap.process.stdin.end('more\n');
  const { code, stdout, stderr } = await tap.finished;
  expect([code, stdout === `${sent}more\n`]).toEqual([0, true]);
  expect(stderr).toMatch(/The trace lacks its last \d+ events/);
});

test('events wait until the state folder can be written', async () => {
  const home = tempDir();
  writeFileSync(join(home, 'traces'), '');
  const tap = startCli(['tap', '--', ...ECHO], { home });
  tap.process.stdin.write('early\n');
  await tap.waitFor('stdout', /early/);
  rmSync(join(home, 'traces'));
  await tap.waitFor('stderr', /works again. No event was lost/);
  await tap.stop();
  expect(readTap(home).events.filter(({ text }) => text === 'early')).toHaveLength(2);
});

test('says which kind of target takes --listen', async () => {
  expect(await runCli(['tap', '--listen', '0', '--', ...ECHO])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('for a URL'),
  });
  expect((await runCli(['tap', '--', 'http://127.0.0.1:1/mcp'])).stderr).toContain('--listen');
});
