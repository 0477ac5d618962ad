import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listen } from '../../packages/inspector/src/loopback/listen.ts';
import { shellCommand } from '../../packages/protocol/src/shell.ts';
import { cliPath, runCli, startInspector, startProcess, targets, tempDir } from '../support/index.ts';
import { serveMcp, startMock } from '../support/mock-http.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { readTap, startHttpTap } from '../support/tap.ts';
import { readEvents } from '../support/traced.ts';
import { owned, soon } from '../support/vitest.ts';

test("the page's command for an HTTP tap starts on a free port, and the page finds it", async () => {
  const server = await owned(startMock(serveMcp));
  const taken = await listen({ from: 5180 });
  const page = await connectAsPage(await owned(startInspector()));
  const ask = () => page.call('tapEntry', { host: 'cursor', name: 'notes', target: { url: server.url, headers: [] } });
  const entry = await ask().finally(() => taken.servers.map((each) => each.close()));
  expect(entry.argv).not.toContain(String(taken.port));

  const line = shellCommand(entry.argv, 'linux', entry.env).replace(entry.argv[0], 'exec $&');
  const tap = await owned(startProcess(['sh', '-c', line], { env: { MCP_INSPECT_HOME: tempDir() } }));
  const [address] = await tap.waitFor('stdout', /http:\S+(?=\n)/);
  expect(entry.text).toContain(address);
  await soon(() => expect(page.state().taps).toMatchObject([{ address }]));
  expect(await ask()).toEqual(entry);
});

test('tap --trace also records in that file, for a command and for a URL', async () => {
  const [home, file] = [tempDir(), join(tempDir(), 'tap.jsonl')];
  const tapped = [process.execPath, cliPath, 'tap', '--trace', file, '--', ...targets.demo];
  expect((await runCli(['list', '--', ...tapped], { home })).code).toBe(0);
  expect(readEvents(file)).toEqual(readTap(home).events);

  const tap = await owned(startHttpTap((await owned(startMock(serveMcp))).url, { flags: ['--trace', file] }));
  await runCli(['call', 'read', '--', tap.url]);
  await tap.stop();
  expect(readEvents(file)).toEqual(readTap(tap.home).events);
});

test("the page's entry names a chosen revision only where the tap takes it", async () => {
  const page = await connectAsPage(await owned(startInspector()));
  async function flags(watch, protocol) {
    const target = { command: process.execPath, args: [], env: {}, protocol };
    const { text } = await page.call('tapEntry', { host: 'cursor', name: 'notes', target, watch });
    const { args } = JSON.parse(text).mcpServers.notes;
    return args.slice(2, args.indexOf('--'));
  }
  expect(await flags(true, '2026-07-28')).toEqual(['--watch', '--protocol', '2026-07-28']);
  expect(await flags(true, 'legacy')).toEqual(['--watch']);
  expect(await flags(false, '2026-07-28')).toEqual([]);
});
