// The way that we negotiate must never be the reason that a server fails.
import { describe, expect, test } from 'vitest';
import { SessionSync } from '../../packages/client/src/session-sync.ts';
import { check } from '../support/check.ts';
import { runCli } from '../support/index.ts';
import {
  type Handler,
  olderTransport,
  replyTo,
  sendJson,
  serveMcp as serveWithoutPing,
  startMock,
  startStream,
  streamEvent,
} from '../support/mock-http.ts';
import { inRepo } from '../support/paths.ts';
import { openSession } from '../support/session.ts';
import { eventually, owned } from '../support/vitest.ts';

const MODERN = '2026-07-28';
const WORKAROUNDS = ['discover-fails', 'capabilities-refused', 'version-refused'];
const picky = (quirk: string) => ['--', process.execPath, inRepo('e2e/servers/picky-server.mjs'), quirk];
const refuse = (response, status, error, id = null) => sendJson(response, { jsonrpc: '2.0', id, error }, status);

const serveMcp: Handler = (request, response) =>
  request.json.method === 'ping'
    ? sendJson(response, { jsonrpc: '2.0', id: request.json.id, result: {} })
    : serveWithoutPing(request, response);

async function expectReached(args: string[], rule?: string, words = '') {
  const { code, rules, said } = await check(args);
  expect({ code, rules: rules.filter((id) => WORKAROUNDS.includes(id)) }).toEqual({
    code: 0,
    rules: rule ? [rule] : [],
  });
  if (rule) expect(said(rule)).toContain(words);
}

/** A 2026-07-28 server. `handle` gets each request that is not the discovery. */
const modern =
  (handle = (_request, answer, _response) => answer({ tools: [] })): Handler =>
  (request, response) => {
    const cached = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
    const answer = (result) =>
      sendJson(response, { jsonrpc: '2.0', id: request.json.id, result: { ...cached, ...result } });
    if (request.json.method !== 'server/discover') return handle(request, answer, response);
    answer({ supportedVersions: [MODERN], capabilities: { tools: { listChanged: true } } });
  };

async function connected(handler: Handler, options = {}) {
  const server = await owned(startMock(handler));
  const opened = openSession({ url: server.url, ...options });
  expect(await opened.session.connect()).toBeUndefined();
  return { ...server, ...opened };
}

describe('over stdio', () => {
  test.each([
    [
      'no-sampling-tools',
      'capabilities-refused',
      'accepted `{"roots":{"listChanged":true},"sampling":{},"elicitation":{}}`',
    ],
    ['no-elicitation', 'capabilities-refused', 'FAIL_ON_UNKNOWN_PROPERTIES'],
    ['refuses-and-exits', 'capabilities-refused', 'tasks'],
    ['exits-at-probe', 'discover-fails', 'exited after'],
    ['exits-after-probe', 'discover-fails', 'failed after'],
    ['initialize-first', 'discover-fails', 'failed after'],
    ['one-version', 'version-refused', 'accepted 2025-03-26'],
    ['own-error-code'],
    ['future-discovery'],
    ['slow-discovery', 'discover-fails', 'the first still had no answer'],
    ['draft'],
  ])('%s connects, with the finding %s', (quirk, rule, words) => expectReached(picky(quirk), rule, words));

  test('a server that hangs after the probe is started without it', () =>
    expectReached(['--timeout', '3000', ...picky('deaf-after-probe')], 'discover-fails'));

  test('a server that refuses every client fails with its own reason', async () => {
    const { code, findings } = await check(picky('always-refuses'));
    expect(code).toBe(4);
    expect(findings.filter(({ rule }) => WORKAROUNDS.includes(rule))).toEqual([]);
    expect(JSON.stringify(findings)).toContain('Set API_KEY');
  });
});

describe('over HTTP', () => {
  const atProbe =
    (act): Handler =>
    (request, response) =>
      request.json.method === 'server/discover' ? act(response) : serveMcp(request, response);

  test.each([
    ['status 500', (response) => response.writeHead(500).end('Oops', () => response.req.socket.destroy())],
    ['status 403', (response) => response.writeHead(403).end()],
    ['closed the connection', (response) => response.destroy()],
  ])('a probe that meets "%s" is a finding', async (words, act) => {
    const { url } = await owned(startMock(atProbe(act)));
    await expectReached(['--', url], 'discover-fails', words);
  });

  test('a server that the probe crashes is told so', async () => {
    const server = await owned(startMock(atProbe(() => server.stop())));
    expect((await check(['--', server.url])).said('discover-fails')).toContain('--protocol legacy');
  });

  test('capabilities that get a bare 400 are left out, but a passing fault is not blamed on them', async () => {
    const strict = await owned(
      startMock((request, response) =>
        request.body.includes('"form"') ? response.writeHead(400).end() : serveMcp(request, response),
      ),
    );
    await expectReached(['--', strict.url], 'capabilities-refused');
    const flaky = await owned(
      startMock((request, response) =>
        request.json.method === 'initialize' && flaky.calls('initialize').length === 1
          ? response.writeHead(500).end()
          : serveMcp(request, response),
      ),
    );
    await expectReached(['--', flaky.url]);
  });

  test('a closed kept-alive socket repeats the handshake, and never a call', async () => {
    const used = new WeakSet();
    const { session, callTool, calls } = await connected((request, response) => {
      if (used.has(response.socket)) return response.destroy();
      used.add(response.socket);
      serveMcp(request, response);
    });
    await session.call('ping').done;
    await Promise.all([callTool('write').done, callTool('write').done]);
    expect(calls('tools/call')).toHaveLength(2);
  });

  test.each([
    ['a 503', (response) => response.writeHead(503).end()],
    ['silence', () => {}],
  ])('a modern server whose cold start gives %s is asked again', async (_name, cold) => {
    let count = 0;
    const error = { code: -32022, message: 'Unsupported protocol version', data: { supported: [MODERN] } };
    const warm = modern(({ json }, _answer, response) => refuse(response, 400, error, json.id));
    const handler = (request, response) => (count++ === 0 ? cold(response) : warm(request, response));
    expect((await connected(handler, { timeoutMs: 2000 })).session.revision).toBe(MODERN);
  });

  test.each([
    ['400 in JSON-RPC', (response) => refuse(response, 400, { code: -32000, message: 'No session' })],
    ['501', (response) => response.writeHead(501).end()],
    ['its event stream', (response) => startStream(response).write('event: endpoint\ndata: /messages\n\n')],
  ])('an HTTP+SSE server that answers a POST with %s is found', async (_name, act) => {
    const older = olderTransport();
    const { session } = await connected((request, response) =>
      request.method === 'POST' && request.path === '/mcp' ? act(response) : older(request, response),
    );
    expect(session.transport.name).toBe('sse');
  });

  test('a long header and a new session id are accepted', async () => {
    const { callTool, calls } = await connected((request, response) => {
      response.setHeader('Set-Cookie', 'a'.repeat(30_000));
      response.setHeader('Mcp-Session-Id', `after-${request.json.method}`);
      serveMcp(request, response);
    });
    await callTool('read').done;
    expect(calls('tools/call')[0].headers['mcp-session-id']).toBe('after-notifications/initialized');
  });

  test.each(['\n', '\r\n'])('a stream resumes from an id that has no data, with lines ending %j', async (eol) => {
    let reply: object;
    const { callTool } = await connected((request, response) => {
      if (request.json.method === 'tools/call') {
        reply = replyTo(request);
        startStream(response).end(['id: 7', 'retry: 1', '', ''].join(eol));
      } else if (request.headers['last-event-id'] === '7') startStream(response).end(streamEvent(reply));
      else serveMcp(request, response);
    });
    expect((await callTool('read').done).verdict?.status).toBe('ok');
  });
});

describe('once connected', () => {
  const busy = { resultType: 'input_required', requestState: 'busy' };

  test('rounds with only a state are paced, bounded by the timeout, and can be cancelled', async () => {
    const { callTool, calls } = await connected(
      modern((_request, answer) => answer(busy)),
      { timeoutMs: 1500 },
    );
    expect((await callTool('wait').done).failure).toMatchObject({ kind: 'timeout' });
    const count = calls('tools/call').length;
    expect(count).toBeLessThan(8);
    const call = callTool('wait');
    await eventually(() => calls('tools/call').length).toBeGreaterThan(count + 1);
    await call.cancel();
    expect((await call.done).failure).toMatchObject({ kind: 'cancelled' });
  });

  test('a subscription that the server cancels ends, and is opened again', async () => {
    const { session, calls, events } = await connected(
      modern(({ json }, answer, response) => {
        if (json.method === 'tools/list') return answer({ tools: [] });
        const cancellation = streamEvent({ method: 'notifications/cancelled', params: { requestId: json.id } });
        startStream(response).write(calls('subscriptions/listen').length === 1 ? cancellation : ':\n\n');
      }),
    );
    await new SessionSync(session).start();
    await eventually(() => calls('subscriptions/listen').length).toBe(2);
    const { rows } = session.conversation;
    const { seq } = events.find(({ text }) => text?.includes('notifications/cancelled'));
    expect([rows.method(rows.rowOf(seq)), rows.status(rows.rowOf(seq))]).toEqual(['subscriptions/listen', 'cancelled']);
  });

  test("an answer to a task's question names the task", async () => {
    const _meta = { 'io.modelcontextprotocol/related-task': { taskId: 't1' } };
    const { seen } = await connected((request, response) =>
      request.method === 'GET'
        ? startStream(response).write(streamEvent({ id: 'q', method: 'roots/list', params: { _meta } }))
        : serveMcp(request, response),
    );
    await eventually(() => seen.find(({ json }) => json.id === 'q')?.json.result).toEqual({ roots: [], _meta });
  });

  test('send repeats arguments in headers, and still calls a tool whose annotation is invalid', async () => {
    const tool = (name, type) => ({ name, inputSchema: { properties: { n: { type, 'x-mcp-header': 'N' } } } });
    const tools = [tool('good', 'integer'), tool('bad', 'number')];
    const { url, calls } = await owned(startMock(modern((_request, answer) => answer({ tools, content: [] }))));
    for (const { name } of tools)
      await runCli(['send', 'tools/call', JSON.stringify({ name, arguments: { n: 5 } }), '--', url]);
    expect(calls('tools/call').map(({ headers }) => headers['mcp-param-n'])).toEqual(['5', undefined]);
  });
});

test('a 404 for an unknown method or a foreign Origin does not end the session', async () => {
  const { url } = await owned(
    startMock((request, response) => {
      if (request.headers.origin) return response.writeHead(404).end();
      if (request.json.id === undefined || request.json.method === 'ping') return serveMcp(request, response);
      const reply = replyTo(request);
      sendJson(response, reply, 'error' in reply ? 404 : 200, { 'Mcp-Session-Id': 'one' });
    }),
  );
  await expectReached(['--', url]);
});

test('a server that was only starting is not called older than --protocol', async () => {
  const { url, seen } = await owned(
    startMock((request, response) => {
      if (seen.length === 1) return response.writeHead(503).end();
      return (request.json.method === 'server/discover' ? modern() : serveMcp)(request, response);
    }),
  );
  const { stderr } = await runCli(['list', '--protocol', MODERN, '--', url]);
  expect(stderr).toContain('503');
  expect(stderr).not.toContain('older');
});
