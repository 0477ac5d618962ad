import { expect, onTestFinished, test, vi } from 'vitest';
import { runCli, startCli, startHttpDemo, targets, tempDir } from '../support/index.ts';
import { connectHost, readTap, startHttpTap, tapEntry } from '../support/tap.ts';
import { runTraced } from '../support/traced.ts';

const findingsIn = async (path) => JSON.parse((await runCli(['check', '--json', path])).stdout).findings;
const aboutHost = async (path) => (await findingsIn(path)).filter(({ rule }) => rule.startsWith('host-'));

test('names the host’s bad arguments, and the calls that it gave up on', async () => {
  const tap = startCli(['tap', '--', ...targets.demo]);
  const send = (message) => tap.process.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const call = (id, name, args) => send({ id, method: 'tools/call', params: { name, arguments: args } });
  const clientInfo = { name: 'careless', version: '1' };
  send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } });
  await tap.waitFor('stdout', /"id":1\b/);
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/list' });
  await tap.waitFor('stdout', /"id":2\b/);
  call(3, 'create_task', '{"title":"a"}');
  call(4, 'create_task', { title: 'a', tags: '["bug"]' });
  call(5, 'list_tasks', { limit: '5' });
  call(6, 'focus_timer', { seconds: 30 });
  send({ method: 'notifications/cancelled', params: { requestId: 6, reason: 'Request timed out' } });
  call(7, 'focus_timer', { seconds: 30 });
  send({ id: 8, method: 'ping' });
  for (const id of [3, 4, 5, 8]) await tap.waitFor('stdout', new RegExp(`"id":${id}\\b`));
  await tap.stop();

  const findings = await aboutHost(readTap(tap.home).path);
  expect(
    findings.map(({ severity, rule, count, message }) => `${severity} ${rule} ${count}: ${message}`).sort(),
  ).toEqual([
    expect.stringMatching(/^error host-arguments 1: .*"create_task" with a string as `arguments`/),
    expect.stringMatching(/^warning host-abandoned 2: .*"focus_timer" after .*"Request timed out"/),
    expect.stringMatching(/^warning host-arguments 1: .*"create_task" with JSON inside a string at `arguments.tags`/),
    expect.stringMatching(/^warning host-arguments 1: .*"list_tasks".*`arguments.limit`: Must be of type integer/),
  ]);
});

test('bad input on our own session is no finding about a host', async () => {
  const { path, code } = await runTraced(['call', 'create_task', 'title:=5', '--demo']);
  expect([code, await aboutHost(path)]).toEqual([5, []]);
});

test('healthy hosts of both eras draw no finding, alone or sharing a tap', async () => {
  const demo = await startHttpDemo();
  const tap = await startHttpTap(demo.url);
  onTestFinished(() => Promise.all([demo.stop(), tap.stop()]));
  const home = tempDir();
  const hosts = [
    await connectHost('2026-07-28', tapEntry(targets.demo, home)),
    await connectHost('2025-11-25', tap.url),
    await connectHost('2026-07-28', tap.url),
  ];
  for (const host of hosts) await host.listTools();
  for (const host of hosts) await host.callTool({ name: 'list_tasks' });
  for (const host of hosts) await host.close();
  await tap.stop();
  await vi.waitFor(() => expect(readTap(home).conversation.connection.phase).toBe('closed'), { timeout: 20_000 });
  for (const each of [home, tap.home]) expect(await findingsIn(readTap(each).path)).toEqual([]);
});
