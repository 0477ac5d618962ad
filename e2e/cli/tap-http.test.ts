import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startEverything, startHttpDemo } from '../support/index.ts';
import { connectHost, readTap, startHttpTap } from '../support/tap.ts';
import { owned, soon } from '../support/vitest.ts';

/** A tap before a server whose requests the test answers by hand. */
async function tapMock(path = '/mcp', flags = []) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const tap = await owned(startHttpTap(origin + path, { flags }));
  const ask = (options = {}, body = undefined) => {
    const sent = request(tap.url, { method: body ? 'POST' : 'GET', agent: false, ...options }).end(body);
    return Object.assign(new Promise((done) => sent.on('response', done).on('error', () => {})), {
      hangUp: () => sent.destroy(),
    });
  };
  async function relay(options, body = undefined) {
    const answer = ask(options, body);
    const [received, response] = await once(server, 'request');
    return { answer, received, response };
  }
  return { server, origin, tap, ask, relay };
}

const call = (name) => JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name } });
const reply = (isError) => JSON.stringify({ jsonrpc: '2.0', id: 1, result: { content: [], isError } });
const JSON_TYPE = { 'Content-Type': 'application/json' };
const SSE_TYPE = { 'Content-Type': 'text/event-stream' };

test('hosts of both eras work through one tap', async () => {
  const tap = await owned(startHttpTap((await owned(startHttpDemo())).url));
  for (const era of ['2025-11-25', '2026-07-28']) {
    const host = await owned(connectHost(era, tap.url));
    const { tools } = await host.listTools();
    const created = await host.callTool({ name: 'create_task', arguments: { title: `写 ${era}` } });
    expect(created.structuredContent.title).toBe(`写 ${era}`);
    await soon(() => expect(readTap(tap.home).conversation.connection.revision).toBe(era));
    expect(readTap(tap.home).conversation.catalog.entries('tools')).toHaveLength(tools.length);
  }
  await tap.stop();
  expect(readTap(tap.home).calls).toEqual(['create_task ok', 'create_task ok']);
});

test.each(['http', 'sse'])('two hosts with the same ids stay apart over %s', async (transport) => {
  const tap = await owned(startHttpTap((await owned(startEverything(transport))).url));
  const [first, second] = [
    await owned(connectHost('2025-11-25', tap.url)),
    await owned(connectHost('2025-11-25', tap.url)),
  ];
  const waits = new AbortController();
  const long = { name: 'trigger-long-running-operation', arguments: { duration: 50, steps: 1 } };
  const slow = first.callTool(long, undefined, { signal: waits.signal }).catch(() => {});
  await soon(() => expect(readTap(tap.home).calls).toHaveLength(1));
  expect((await second.callTool({ name: 'echo', arguments: { message: 'hi' } })).content[0].text).toContain('hi');
  waits.abort();
  await slow;
  await soon(() => expect(readTap(tap.home).calls).toEqual([`${long.name} cancelled`, 'echo ok']));
  expect(readTap(tap.home).conversation.connection).toMatchObject({ transport, phase: 'ready' });
});

test('with no session, each reply joins its own request, and a hang-up reaches the server', async () => {
  const { tap, relay } = await tapMock();
  const [a, b, c] = [await relay({}, call('a')), await relay({}, call('b')), await relay({}, call('c'))];
  expect(await text(a.received)).toBe(call('a'));
  a.response.writeHead(200, JSON_TYPE).end(reply(true));
  expect(await text(await a.answer)).toBe(reply(true));
  b.response.writeHead(200, SSE_TYPE).end(`data: ${reply(false)}\r\n\r\n`);
  expect(await text(await b.answer)).toBe(`data: ${reply(false)}\r\n\r\n`);
  c.answer.hangUp();
  await once(c.response, 'close');
  await tap.stop();
  expect(readTap(tap.home).calls).toEqual(['a tool error', 'b ok', 'c cancelled']);
});

test('streams half an event at once, and keeps endpoints and redirects on the tap', async () => {
  const { origin, tap, relay } = await tapMock('/sse');
  const stream = await relay({});
  stream.response.writeHead(200, SSE_TYPE).write(`event: endpoint\ndata: ${origin}/messages?session=1\n\n`);
  let heard = '';
  (await stream.answer).on('data', (chunk) => (heard += chunk)).on('error', () => {});
  stream.response.write('data: {"half');
  await soon(() => expect(heard).toBe('event: endpoint\ndata: /messages?session=1\n\ndata: {"half'));

  const moved = await relay({ path: '/messages?session=1' }, call('a'));
  expect(moved.received.url).toBe('/messages?session=1');
  moved.response.writeHead(307, { Location: `${origin}/messages/?session=1` }).end();
  expect((await moved.answer).headers.location).toBe('/messages/?session=1');
  await tap.stop();
  expect(readTap(tap.home).events).toContainEqual(expect.objectContaining({ text: `${origin}/messages?session=1` }));
});

test('hands credentials on, and keeps them out of the trace', async () => {
  const { origin, tap, relay } = await tapMock('/mcp', ['-H', 'X-Api-Key: hunter1']);
  const signIn = await relay({ path: '/token', headers: { Authorization: 'Basic hunter2' } }, 'code=hunter3');
  const host = new URL(origin).host;
  expect(signIn.received.headers).toMatchObject({ host, authorization: 'Basic hunter2', 'x-api-key': 'hunter1' });
  signIn.response.writeHead(200, JSON_TYPE).end('{"access_token":"hunter4"}');
  expect(await text(await signIn.answer)).toContain('hunter4');
  await tap.stop();
  expect(readFileSync(readTap(tap.home).path, 'utf8')).not.toContain('hunter');
});

test('a credential that an error repeats reaches the host, but not the trace', async () => {
  const { tap, relay } = await tapMock();
  const { answer, response } = await relay({ headers: { Authorization: 'Bearer hunter2hunter2' } }, call('a'));
  response.writeHead(401, { 'X-Why': 'hunter2hunter2 expired' }).end('Bad token hunter2hunter2');
  expect(await text(await answer)).toBe('Bad token hunter2hunter2');
  await tap.stop();
  const trace = readFileSync(readTap(tap.home).path, 'utf8');
  expect(trace).toContain('Bad token [masked]');
  expect(trace).not.toContain('hunter');
});

test('refuses other names and origins, and names a server that is down', async () => {
  const { server, origin, tap, ask, relay } = await tapMock('/mcp', ['--allow-origin', 'https://app.example']);
  const outcome = async (answer) => `${(await answer).statusCode} ${await text(await answer)}`;
  expect(await outcome(ask({ headers: { Host: 'other.example' } }))).toMatch(/^403 .*Host check failed/);
  expect(await outcome(ask({ headers: { Origin: 'https://other.example' } }))).toMatch(/^403 .*Origin check failed/);
  expect(await outcome(ask({ path: `${origin}/mcp` }))).toMatch(/^400 .*not a forward proxy/);
  const allowed = await relay({ headers: { Origin: 'https://app.example' } });
  allowed.response.end('fine');
  expect(await outcome(allowed.answer)).toBe('200 fine');

  server.close().closeAllConnections();
  expect(await outcome(ask({}, call('a')))).toMatch(/^502 .*The connection to 127.0.0.1:\d+ failed/);
  await tap.stop();
  expect(readTap(tap.home).calls).toEqual(['a error']);
  expect(readTap(tap.home).events.filter(({ type }) => type === 'http-request')).toHaveLength(2);
});
