import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { check } from '../support/check.ts';
import { attachToNode, listeningOn, PAUSED_SERVER, stayPaused, withShortTimeout } from '../support/debuggers.ts';
import { freePort } from '../support/events.ts';
import { runCli, startCli, startHttpDemo, startInspector, targets, tempDir } from '../support/index.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { readEvents } from '../support/traced.ts';
import { owned, soon } from '../support/vitest.ts';

const server = (...flags: string[]) => [process.execPath, ...flags, PAUSED_SERVER];

async function openPage(args: string[]) {
  const page = await connectAsPage(await owned(startInspector(args)));
  await soon(() => expect(page.state().sessions[0]?.overview.counts.tools).toBeDefined());
  const run = async (name: string, given = {}) =>
    (await page.call('request', { method: 'tools/call', params: JSON.stringify({ name, arguments: given }) })).row;
  const status = async (row: number) => (await page.call('exchange', { row })).row.status;
  const becomes = (row: number, expected: string) => soon(async () => expect(await status(row)).toBe(expected));
  async function hasSlowCall() {
    const isLive = JSON.stringify(await page.call('findings')).includes('"slow-call"');
    const { stdout } = await runCli(['check', '--json', page.state().sessions[0].tracePath]);
    return { isLive, isInTrace: JSON.parse(stdout).findings.some(({ rule }) => rule === 'slow-call') };
  }
  return { ...page, run, status, becomes, hasSlowCall };
}

test.concurrent.for([
  ['--both', '2025-11-25'],
  ['--modern', '2026-07-28'],
  ['--legacy', '2025-11-25'],
])("a call paused in Node's debugger past its timeout gives its result: %s", async ([era = '', revision], context) => {
  const [port, trace] = [await freePort(), join(tempDir(), 'trace.jsonl')];
  const options = withShortTimeout([...server(`--inspect-brk=127.0.0.1:${port}`), era]);
  const cli = startCli(['call', 'add', 'a:=2', 'b:=40', '--trace', trace, ...options]);
  context.onTestFinished(async () => void (await cli.stop()));
  const node = await attachToNode((await cli.waitFor('stderr', listeningOn(port)))[0]);
  await stayPaused();
  node.resume();
  expect(await node.paused()).toBe('add');
  await stayPaused();
  node.resume();

  const { code, stdout, stderr } = await cli.finished;
  expect([code, stdout]).toEqual([0, '42\n']);
  expect(stderr).toContain(`Node listens for a debugger on port ${port}. The server starts only when`);
  expect(stderr).toMatch(/Calls do not time out.*\n.*chrome:\/\/inspect/);
  expect(stderr.includes('--protocol 2026-07-28')).toBe(era === '--both');
  const events = readEvents(trace);
  expect(events.filter(({ type }) => type === 'process-start')).toHaveLength(1);
  expect(events.find(({ type }) => type === 'ready').revision).toBe(revision);
  expect((await check([trace])).rules).not.toContain('version-refused');
});

test('without a debugger, the same timeout ends a call, unless --timeout is 0', async () => {
  const { code, stderr } = await runCli(['call', 'hold', ...withShortTimeout(server())]);
  expect([code, stderr]).toEqual([4, expect.stringMatching(/within 1 s.*slow-call/s)]);

  const page = await openPage(['--timeout', '0', ...withShortTimeout(server())]);
  expect((await page.call('deadline', { row: await page.run('hold') })).at).toBe('never');
});

test('--timeout 0 works over HTTP and with check, and an empty value is not 0', async () => {
  const { url } = await owned(startHttpDemo(targets.demo));
  expect((await runCli(['check', '--timeout', '0', '--', url])).code).toBe(0);
  for (const value of ['', '-1']) {
    const { code, stderr } = await runCli(['list', `--timeout=${value}`, '--', url]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('or 0 for no timeout')]);
  }
});

test('a pending call follows a changed timeout, keeps waiting, or gets its reply late', async () => {
  const page = await openPage(['--', ...server()]);
  const [kept, late] = [await page.run('hold'), await page.run('hold')];
  const { now, at } = await page.call('deadline', { row: kept });
  expect(at - now).toBeGreaterThan(30_000);
  await page.call('keepWaiting', { row: kept });
  // The limit of six timeouts for a whole call passes too.
  await page.call('setTimeout', { timeoutMs: 100 });
  await page.becomes(late, 'timed out');
  await stayPaused();
  expect(await page.status(kept)).toBe('pending');
  await expect(page.call('keepWaiting', { row: late })).rejects.toThrow('already ended');
  await expect(page.call('setTimeout', { timeoutMs: -1 })).rejects.toThrow('whole number');

  await page.call('setTimeout', {});
  await page.run('release');
  await page.becomes(kept, 'ok');
  await page.becomes(late, 'late');
  expect((await page.call('exchange', { row: late })).reply.value.text).toContain('released');
  expect(await page.hasSlowCall()).toEqual({ isLive: true, isInTrace: true });
});

test('a hang times out while Node listens and no debugger is attached', async () => {
  const options = withShortTimeout(server(`--inspect=127.0.0.1:${await freePort()}`));
  const { code, stderr } = await runCli(['call', 'hold', ...options]);
  expect([code, stderr]).toEqual([4, expect.stringMatching(/while a debugger is attached.*within 1 s/s)]);
});

test("a debugger that attaches later lifts a pending call's default timeout, but not the user's", async () => {
  const page = await openPage(['--', ...server()]);
  const [row, port] = [await page.run('hold'), await freePort()];
  await page.run('listen', { port });
  await soon(() => expect(page.state().sessions[0].overview.debugger).toMatchObject({ state: 'listening', port }));
  await soon(async () => expect((await page.call('deadline', { row })).at).toBeTypeOf('number'));
  const [url = ''] = listeningOn(port).exec(readFileSync(page.state().sessions[0].tracePath, 'utf8')) ?? [];
  const editor = new WebSocket(url).on('error', () => {});
  onTestFinished(() => editor.terminate());
  await soon(async () => expect((await page.call('deadline', { row })).at).toBe('never'));

  await page.call('setTimeout', { timeoutMs: 100 });
  await page.becomes(row, 'timed out');
  await page.call('setTimeout', {});
  await page.run('release');
  await page.becomes(row, 'late');
  expect(await page.hasSlowCall()).toEqual({ isLive: false, isInTrace: false });
});

test("pdb's prompt on stderr is explained", async () => {
  const { said } = await check(['--', ...server('--import', 'data:text/javascript,console.error("(Pdb) ")')]);
  expect(said('stopped-in-pdb')).toMatch(/^warning: .*cannot work over stdio.*debugpy/);
});

test('a debugging port that is taken is named, and is not probed for MCP', async () => {
  let connections = 0;
  const other = createServer((socket) => socket.destroy() && connections++).listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const { port } = other.address() as { port: number };
  const silent = [process.execPath, `--inspect=127.0.0.1:${port}`, '-e', 'process.stdin.resume()'];
  const { code, stderr } = await runCli(['list', '--timeout', '3000', '--protocol', 'legacy', '--', ...silent]);
  expect([code, connections]).toEqual([4, 0]);
  expect(stderr).toContain('Node could not open its debugging port');
  expect(stderr).not.toContain('Calls do not time out');
});
