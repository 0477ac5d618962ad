import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fetchList } from '../../packages/client/src/listing.ts';
import { SessionSync } from '../../packages/client/src/session-sync.ts';
import { olderTransport, replyTo, sendJson, serveMcp, startMock, startStream } from '../support/mock-http.ts';
import { openSession } from '../support/session.ts';
import { eventually, owned } from '../support/vitest.ts';

test('a reply is fetched with Last-Event-ID when its stream is closed or cut, and the call is sent once', async () => {
  let reply: string;
  const { url, seen, calls } = await owned(
    startMock((request, response) => {
      const after = request.headers['last-event-id'];
      if (request.json.method === 'tools/call') {
        reply = JSON.stringify(replyTo(request));
        const { name } = request.json.params;
        startStream(response).end(name === 'plain' ? ': no id\n\n' : `id: ${name}-1\nretry: 1\ndata:\n\n`);
      } else if (after === 'read-1') {
        startStream(response).write(`id: read-2\ndata:\n\nid: read-3\ndata: ${reply.slice(0, 20)}`, () =>
          response.destroy(),
        );
      } else if (after === 'read-2') startStream(response).write(`id: read-3\ndata: ${reply}\n\n`);
      else serveMcp(request, response);
    }),
  );
  const { session, events, callTool } = openSession({ url });
  await session.connect();
  const { verdict, seq } = await callTool('read').done;
  expect([verdict.status, events[seq - 1].sseId]).toEqual(['ok', 'read-3']);
  expect(events.filter(({ type, text }) => type === 'frame' && text === reply.slice(0, 20))).toEqual([]);
  expect((await callTool('lost').done).failure.message).toMatch(/could not be resumed.*405/);
  expect((await callTool('plain').done).failure.message).toMatch(/ended the stream with no reply/);
  expect(seen.flatMap(({ headers }) => headers['last-event-id'] ?? [])).toEqual(['read-1', 'read-2', 'lost-1']);
  expect(calls('tools/call')).toHaveLength(3);
});

test('the stream for notifications is taken up again, and its loss is told', async () => {
  const { url } = await owned(
    startMock((request, response) => {
      const id = Number(request.headers['last-event-id'] ?? 0) + 1;
      if (request.method !== 'GET') serveMcp(request, response);
      else if (id > 2) response.writeHead(503).end();
      else startStream(response).end(`retry: 1\nid: ${id}\ndata: {"jsonrpc":"2.0","method":"news/${id}"}\n\n`);
    }),
  );
  const { session, notes } = openSession({ url });
  const heard = [];
  session.onNotification = ({ method }) => heard.push(method);
  await session.connect();
  await eventually(notes).toEqual([expect.stringMatching(/Stopped listening.*503/)]);
  expect(heard).toEqual(['news/1', 'news/2']);
});

/** Like a server with no route for GET, it answers that with 404. */
async function withSessions(remembers: (id: string) => boolean) {
  let count = 0;
  const server = await owned(
    startMock((request, response) => {
      const id = request.headers['mcp-session-id'];
      if (request.json.method === 'initialize') response.setHeader('Mcp-Session-Id', String(++count));
      if (request.method !== 'GET' && (!id || request.json.id === undefined || remembers(id)))
        return serveMcp(request, response);
      sendJson(response, { jsonrpc: '2.0', id: null, error: { code: -32001, message: 'Session not found' } }, 404);
    }),
  );
  const opened = openSession({ url: server.url });
  const sync = new SessionSync(opened.session);
  await opened.session.connect();
  await sync.start();
  return { ...server, ...opened };
}

test('an expired session is replaced visibly, and its call is not repeated', async () => {
  let forgotten: string;
  const { calls, callTool, notes } = await withSessions((id) => id !== forgotten);
  forgotten = '1';
  expect((await callTool('write').done).failure.message).toMatch(/no longer knows this session.*not sent again/);
  await eventually(() => calls('tools/list').length).toBe(2);
  expect((await callTool('read').done).verdict.status).toBe('ok');
  const sent = (method: string) => calls(method).map(({ headers }) => headers['mcp-session-id']);
  expect([sent('initialize'), sent('tools/call')]).toEqual([
    [undefined, undefined],
    ['1', '2'],
  ]);
  expect(notes()).toEqual([expect.stringContaining('Starting a new session')]);
});

test('a server that forgets every session is given up on', async () => {
  const { calls, notes } = await withSessions(() => false);
  await eventually(() => notes().at(-1)).toMatch(/several workers/);
  expect(calls('initialize')).toHaveLength(6);
});

test('an older endpoint is found even if it refuses a POST in JSON-RPC', async () => {
  const older = olderTransport();
  const refusal = { jsonrpc: '2.0', id: null, error: { code: -32000, message: 'Method not allowed' } };
  const { url } = await owned(
    startMock((request, response) =>
      request.method === 'POST' && request.path === '/mcp'
        ? sendJson(response, refusal, 405)
        : older(request, response),
    ),
  );
  const { session } = openSession({ url });
  expect([await session.connect(), session.transport.name]).toEqual([undefined, 'sse']);
});

async function modern(handle) {
  const discovery = { supportedVersions: ['2026-07-28'], capabilities: { tools: { listChanged: true } } };
  const server = await owned(
    startMock((request, response) => {
      const answer = (result) =>
        sendJson(response, { jsonrpc: '2.0', id: request.json.id, result: { resultType: 'complete', ...result } });
      return request.json.method === 'server/discover' ? answer(discovery) : handle(request, answer, response);
    }),
  );
  const opened = openSession({ url: server.url });
  await opened.session.connect();
  return { ...server, ...opened };
}

test('a tool with an invalid x-mcp-header is listed, and only a raw frame calls it', async () => {
  const tool = (name, type) => ({ name, inputSchema: { properties: { n: { type, 'x-mcp-header': 'N' } } } });
  const tools = [tool('good', 'integer'), tool('bad', 'number')];
  const { session, calls, callTool } = await modern((_, answer) => answer({ tools, content: [] }));
  await fetchList(session, 'tools');
  expect(session.conversation.catalog.entries('tools')).toHaveLength(2);
  expect((await callTool('bad').done).failure.message).toMatch(
    /Not sent, because inputSchema.properties.n\["x-mcp-header"\] is invalid. It must be on a property whose type/,
  );
  await session.call('tools/call', '{"name":"good","arguments":{"n":1e3}}').done;
  expect(calls('tools/call').map(({ headers }) => headers['mcp-param-n'])).toEqual(['1000']);
  session.sendText(session.preview('tools/call', '{"name":"bad"}'));
  await eventually(() => calls('tools/call').at(-1).headers['mcp-name']).toBe('bad');
});

test('in 2026-07-28 no stream is resumed and no request answered, but a cut subscription is renewed', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { session, seen, calls, callTool } = await modern(({ json }, answer, response) => {
    if (json.method === 'tools/list') return answer({ tools: [] });
    if (calls('subscriptions/listen').length === 1) vi.advanceTimersByTime(60_000);
    startStream(response).end('id: 1\nretry: 1\ndata: {"jsonrpc":"2.0","id":"theirs","method":"ping"}\n\n');
  });
  await new SessionSync(session).start();
  await eventually(() => calls('subscriptions/listen').length).toBeGreaterThan(1);
  expect((await callTool('read').done).failure.message).toMatch(/ended the stream/);
  expect(seen.filter(({ json }) => json.method === undefined)).toEqual([]);
});

test('a 2026-07-28 server that restarted is listed and listened to again, once it answers a call', async () => {
  let isUp = false;
  let listening: ServerResponse;
  const tools = [];
  const { session, calls, callTool } = await modern(({ json }, answer, response) => {
    if (json.method === 'tools/list') answer({ tools });
    else if (json.method === 'tools/call') answer({ content: [] });
    else if (isUp) listening = startStream(response);
    else response.writeHead(502).end();
  });
  const { catalog } = session.conversation;
  await new SessionSync(session).start();
  await eventually(() => session.assertReady().pending.where(() => true)).toEqual([]);
  isUp = true;
  tools.push({ name: 'new', inputSchema: { type: 'object' } });
  await callTool('new').done;
  await eventually(() => catalog.find('tools', 'new') && listening).toBeDefined();
  tools.push({ name: 'newer', inputSchema: { type: 'object' } });
  listening.write('data: {"jsonrpc":"2.0","method":"notifications/tools/list_changed"}\n\n');
  await eventually(() => catalog.find('tools', 'newer')).toBeDefined();
  expect(calls('subscriptions/listen')).toHaveLength(2);
});

test('a modern refusal of the probe is reported, not followed by initialize', async () => {
  const error = { code: -32020, message: 'Header mismatch' };
  const { url, calls } = await owned(
    startMock(({ json }, response) => sendJson(response, { jsonrpc: '2.0', id: json.id, error }, 400)),
  );
  expect((await openSession({ url }).session.connect()).message).toContain('Header mismatch');
  expect(calls('initialize')).toEqual([]);
});
