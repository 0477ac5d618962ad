import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { startEverything, startHttpDemo, startInspector, targets, tempDir } from '../support/index.ts';
import { sendJson, startMock } from '../support/mock-http.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { needsPosix } from '../support/posix.ts';
import { connectHost, readTap, startHttpTap, tapEntry } from '../support/tap.ts';
import { readEvents } from '../support/traced.ts';
import { owned, soon } from '../support/vitest.ts';

/** Works the breakpoints of the newest session as the page does. */
async function openPage(inspector) {
  const page = await connectAsPage(inspector);
  const session = () => page.state().sessions.at(-1);
  await soon(() => expect([session().overview.phase, session().breakpoints]).toEqual(['ready', expect.anything()]));
  const call = (method, params) => page.call(method, { session: session().id, ...params });
  const held = () => soon(() => session().breakpoints.held[0].hold);
  async function decide(choose) {
    const hold = await held();
    await call('decideHeld', { hold, decision: choose(await call('heldText', { hold })) });
    await soon(() => expect(session().breakpoints.held.map((each) => each.hold)).not.toContain(hold));
  }
  return { ...page, session, call, held, decide, breakOn: (filter) => call('setBreakpoints', { filters: [filter] }) };
}

const replace = (before, after) => (frame) => ({ action: 'edit', text: frame.replaceAll(before, after) });
const answer = (result) => (frame) => ({
  action: 'answer',
  text: JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(frame).id, result }),
});
const said = (words) => ({ resultType: 'complete', content: [{ type: 'text', text: words }] });

describe('on a tap', () => {
  const overHttp = (start) => async (home) => (await owned(startHttpTap((await owned(start())).url, { home }))).url;
  const echo = (message) => ({ name: 'echo', arguments: { message } });
  const create = (title) => ({ name: 'create_task', arguments: { title } });

  test.each([
    ['stdio', '2025-11-25', echo, (home) => tapEntry(targets.everything, home)],
    ['Streamable HTTP', '2025-11-25', echo, overHttp(() => startEverything('http'))],
    ['HTTP+SSE', '2025-11-25', echo, overHttp(() => startEverything('sse'))],
    ['stateless HTTP', '2026-07-28', create, overHttp(startHttpDemo)],
  ])('every decision reaches a real client over %s', async (_, era, callOf, reach) => {
    const home = tempDir();
    const host = await owned(connectHost(era, await reach(home), { sampling: {} }));
    const page = await openPage(await owned(startInspector([], { home })));
    async function through(words, choose) {
      const [result] = await Promise.all([host.callTool(callOf(words)), page.decide(choose)]);
      return result.content[0].text;
    }

    await page.breakOn('method:tools/call from:client');
    expect(await through('plain', () => ({ action: 'continue' }))).toContain('plain');
    expect(await through('before', replace('before', '之后'))).toContain('之后');
    expect(await through('unseen', answer(said('by hand')))).toBe('by hand');
    expect(await through('late', () => ({ action: 'delay', delayMs: 20 }))).toContain('late');
    const dropped = host.callTool(callOf('mislaid')).catch(() => {});
    await page.decide(() => ({ action: 'drop' }));

    await page.breakOn('status:ok sent from:server');
    expect(await through('sent', replace('sent', 'received'))).toContain('received');

    if (callOf === echo) {
      await page.breakOn('method:sampling from:server');
      const sampled = host.callTool({ name: 'trigger-sampling-request', arguments: { prompt: 'hi' } });
      await page.decide(answer({ role: 'assistant', model: 'hand', content: { type: 'text', text: 'my words' } }));
      expect((await sampled).content[0].text).toContain('my words');
    }

    await soon(() =>
      expect(
        readTap(home)
          .calls.slice(0, 6)
          .map((call) => call.split(' ')[1]),
      ).toEqual(['ok', 'ok', 'ok', 'ok', 'pending', 'ok']),
    );
    const { events } = readTap(home);
    const edits = events.filter(({ action }) => action === 'edit');
    expect(edits.map((edit) => [events[edit.hold - 1].text, edit.text])).toEqual([
      [expect.stringContaining('before'), expect.stringContaining('之后')],
      [expect.stringContaining('sent'), expect.stringContaining('received')],
    ]);
    expect(events.filter(({ from, text }) => from === 'server' && /unseen|mislaid/.test(text))).toEqual([]);
    await Promise.all([host.close(), dropped]);
  });

  test('the headers that repeat a request follow its edit', async () => {
    const mirrored = (name) => ({ type: 'string', 'x-mcp-header': name });
    const tool = (name, properties) => ({ name, inputSchema: { type: 'object', properties } });
    const tools = [tool('ship', { to: mirrored('To'), by: mirrored('By') }), tool('store', { to: mirrored('Shelf') })];
    const result = { ...said('done'), tools, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } };
    const cached = { ttlMs: 0, cacheScope: 'private' };
    const server = await owned(
      startMock(({ json: { id } }, response) =>
        sendJson(response, { jsonrpc: '2.0', id, result: { ...result, ...cached } }),
      ),
    );
    const home = tempDir();
    const host = await owned(connectHost('2026-07-28', (await owned(startHttpTap(server.url, { home }))).url));
    await host.listTools();
    const page = await openPage(await owned(startInspector([], { home })));
    await page.breakOn('method:tools/call from:client');
    async function headersAfter(edit) {
      await Promise.all([host.callTool({ name: 'ship', arguments: { to: 'Oslo', by: 'air' } }), page.decide(edit)]);
      const repeating = Object.entries(server.seen.at(-1).headers).filter(([name]) => /^mcp-[mn]|param/.test(name));
      return repeating.map((header) => header.join(': ').slice('mcp-'.length)).sort();
    }
    expect(await headersAfter(replace('"Oslo","by":"air"', '"北京"'))).toEqual([
      'method: tools/call',
      'name: ship',
      'param-to: =?base64?5YyX5Lqs?=',
    ]);
    expect(await headersAfter(replace('ship', 'store'))).toEqual([
      'method: tools/call',
      'name: store',
      'param-shelf: Oslo',
    ]);
    expect(await headersAfter((frame) => replace('"name":"ship",', '')(frame.replace('/call', '/list')))).toEqual([
      'method: tools/list',
    ]);
  });

  test.each([
    ['the page closes', (page) => page.socket.close()],
    ['the inspector is killed', (_, inspector) => inspector.stop('SIGKILL')],
  ])('a held frame is released when %s', async (_, leave) => {
    const inspector = await owned(startInspector());
    const host = await owned(connectHost('2025-11-25', tapEntry(targets.faulty, inspector.home)));
    const page = await openPage(inspector);
    await page.breakOn('tool:ok');
    const called = host.callTool({ name: 'ok' });
    await page.held();
    await leave(page, inspector);
    expect((await called).content[0].text).toBe('done');
    expect((await host.callTool({ name: 'ok' })).content[0].text).toBe('done');
  });

  test('the control channel answers only to the token, which only its owner can read', async () => {
    needsPosix('file modes');
    const home = tempDir();
    await owned(connectHost('2025-11-25', tapEntry(targets.faulty, home)));
    const path = join(home, 'taps', readdirSync(join(home, 'taps'))[0]);
    const { port, token } = JSON.parse(readFileSync(path, 'utf8')).control;
    expect(statSync(path).mode & 0o777).toBe(0o600);
    expect(readFileSync(readTap(home).path, 'utf8')).not.toContain(token);
    const ask = (given) => connect(port, '127.0.0.1').end(`${given}\n{"id":1,"name":"target","args":[]}\n`);
    expect(await text(ask('x'.repeat(token.length))).catch(() => '')).toBe('');
    expect(String(await once(ask(token), 'data'))).toContain('"status"');
  });
});

test.each([
  ['stdio', async () => targets.demo],
  ['HTTP', async () => [(await owned(startHttpDemo())).url]],
])('on our own session over %s, a held frame stops our clock', async (_, target) => {
  const page = await openPage(await owned(startInspector(['--timeout', '3000', ...(await target())])));
  const request = (title) =>
    page.call('request', {
      method: 'tools/call',
      params: JSON.stringify({ name: 'create_task', arguments: { title } }),
    });
  const ended = ({ row }) =>
    soon(async () => {
      const exchange = await page.call('exchange', { row });
      expect(exchange.row.status).not.toBe('pending');
      return exchange;
    });
  await expect(page.breakOn('status:nonsense')).rejects.toThrow(/After status: write one of/);

  await page.breakOn('tool:create');
  const edited = await request('one');
  await page.decide(replace('"one"', '"two"'));
  expect((await page.call('exchange', edited)).row.status).toBe('pending');
  await page.decide(() => ({ action: 'delay', delayMs: 3200 }));
  expect(await ended(edited)).toMatchObject({
    row: { status: 'ok' },
    reply: { value: { text: expect.stringContaining('"two"') } },
  });

  const answered = await request('three');
  await page.decide(answer(said('by hand')));
  expect((await ended(answered)).reply.value.text).toContain('by hand');

  await request('four');
  await page.held();
  await page.call('disconnect', {});
  expect(readEvents(page.session().tracePath)).toContainEqual(expect.objectContaining({ action: 'drop' }));
});

test('a modern host’s probe leaves the page, and a failing recording is reported there', async () => {
  needsPosix('ulimit');
  const inspector = await owned(startInspector());
  const page = await connectAsPage(inspector);
  const entry = tapEntry(targets.demo, inspector.home);
  const limited = ['-c', 'trap "" XFSZ; ulimit -f 128; exec "$@"', 'sh', entry.command, ...entry.args];
  const host = await owned(connectHost('2026-07-28', { ...entry, command: 'sh', args: limited }));
  await host.listTools();
  await soon(() => expect(page.state().sessions.map(({ overview }) => overview.counts.tools > 0)).toEqual([true]));
  expect((await host.callTool({ name: 'list_tasks', arguments: { tag: 'x'.repeat(200_000) } })).isError).toBeFalsy();
  await soon(() => expect(page.state().sessions[0].problem?.english).toContain('Cannot write'));
});

test('holding the era probe does not make the server seem silent', async () => {
  const page = await openPage(await owned(startInspector([...targets.demo])));
  await page.call('restart', { protocol: '2025-11-25' });
  await soon(() => expect(page.session().overview).toMatchObject({ revision: '2025-11-25', phase: 'ready' }));
  await page.breakOn('method:server/discover from:client');
  await page.call('restart', { protocol: 'auto' });
  await page.decide(() => ({ action: 'delay', delayMs: 2500 }));
  await soon(() => expect(page.session().overview).toMatchObject({ revision: '2026-07-28', phase: 'ready' }));
  const events = readEvents(page.session().tracePath);
  const afterHold = events.slice(events.findIndex(({ type }) => type === 'hold'));
  expect(afterHold.filter(({ text }) => text?.includes('"method":"initialize"'))).toEqual([]);
});
