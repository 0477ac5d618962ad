import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test, vi } from 'vitest';
import { isRunning, startedPids } from '../../../../e2e/support/pids.ts';
import { Drafts } from '../state/drafts.ts';
import { LiveSession } from './live-session.ts';

vi.mock('../../../trace/src/node/trace-limits.ts', () => ({
  MAX_TRACE_EVENTS: 5000,
  MAX_TRACE_BYTES: 3_000_000,
  MAX_LINE_BYTES: 2_500_000,
}));

const folder = mkdtempSync(join(tmpdir(), 'live-'));
afterAll(() => rmSync(folder, { recursive: true }));
const server = fileURLToPath(new URL('../../../../e2e/servers/load-server.mjs', import.meta.url));

async function connected(name: string) {
  const [tracePath, pidFile] = [join(folder, `${name}.jsonl`), join(folder, `${name}.pids`)];
  const target = { command: process.execPath, args: [server, '--pid-file', pidFile], env: {} };
  const settings = { name: 'test', version: '1', roots: [] };
  const session = new LiveSession({ target, settings, drafts: new Drafts(), changed() {}, environment: {}, tracePath });
  await session.connect();
  const run = (tool: string, args: object) =>
    session.request({ method: 'tools/call', params: JSON.stringify({ name: tool, arguments: args }) }).call.done;
  return {
    session,
    run,
    pids: () => startedPids(pidFile),
    lines: () => readFileSync(tracePath, 'utf8').trim().split('\n'),
  };
}

const held = () => ({
  descriptors: existsSync('/dev/fd') ? readdirSync('/dev/fd').length : 0,
  listeners: process.eventNames().reduce((sum, name) => sum + process.listenerCount(name), 0),
  handles: process.getActiveResourcesInfo().filter((kind) => /Process|Pipe/.test(kind)).length,
});

test('200 restarts leave no process, descriptor or listener behind', { timeout: 180_000 }, async () => {
  const warned = vi.fn();
  process.on('warning', warned);
  const { session, run, pids } = await connected('restarts');
  const atFirst = held();
  for (let restart = 0; restart < 200; restart++) await session.connect();
  expect((await run('echo', { text: 'still here' })).reply?.text).toContain('still here');
  // Files of modules that were still loading may have closed since the first count.
  const grown = () => Object.entries(held()).filter(([name, count]) => count > atFirst[name]);
  await expect.poll(grown, { timeout: 20_000 }).toEqual([]);
  expect([pids().length, pids().filter(isRunning).length]).toEqual([201, 1]);
  await session.close();
  expect(pids().filter(isRunning)).toEqual([]);
  expect(warned).not.toHaveBeenCalled();
});

test('a full trace ends the connection, says why and keeps what came', async () => {
  const { session, run, pids, lines } = await connected('events');
  expect((await run('flood', { count: 20_000 })).failure?.kind).toBe('limit');
  await session.connect();
  await session.close();
  expect(session.state().problem?.english).toMatch(/limit of 5,000 events/);
  expect(JSON.parse(lines()[5000] as string)).toMatchObject({ seq: 5000, text: expect.stringContaining('flood line') });
  expect(lines().slice(5001).join()).toMatch(/"type":"close","failure":\{"kind":"limit"/);
  expect([pids().length, pids().filter(isRunning)]).toEqual([1, []]);
});

test('an event too long for a line leaves a note, and bytes count towards the limit too', async () => {
  const { session, run, lines } = await connected('bytes');
  for (const megabytes of [2.6, 2, 2]) await run('blob', { megabytes });
  await session.close();
  expect(lines().join()).toMatch(/"note","text":"A frame event was too long to record.*blob start/);
  expect(session.state().problem?.english).toMatch(/limit of 3.0 MB/);
});
