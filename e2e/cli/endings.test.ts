// How calls, questions, lists and processes end when something goes wrong.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, startCli, tempDir } from '../support/index.ts';
import { type Handler, sendJson, serveMcp, startMock, startStream, streamEvent } from '../support/mock-http.ts';
import { CLIENT, startOAuth } from '../support/oauth.ts';
import { isRunning, startedPids } from '../support/pids.ts';
import { needsPosix } from '../support/posix.ts';
import { openSession } from '../support/session.ts';
import { eventually, owned } from '../support/vitest.ts';

const atCall = (handle: Handler) =>
  owned(
    startMock((request, response) => (request.json.method === 'tools/call' ? handle : serveMcp)(request, response)),
  );

async function connectTo({ url }, options = {}) {
  const opened = openSession({ url, ...options });
  await opened.session.connect();
  return opened;
}

test('a JSON reply that breaks off keeps its bytes, and the connection stays', async () => {
  const half = '{"jsonrpc":"2.0","result":{"conte';
  const server = await atCall((_, response) =>
    response.writeHead(200, { 'Content-Type': 'application/json' }).write(half, () => response.destroy()),
  );
  const { session, events, callTool } = await connectTo(server);
  expect((await callTool('read').done).failure).toMatchObject({ kind: 'network' });
  expect(events).toContainEqual(expect.objectContaining({ type: 'http-body', text: half }));
  expect(session.isReady).toBe(true);
});

test.each(['before', 'during'])('an HTTP server that dies %s a call is no longer connected', async (when) => {
  const server = await atCall(() => server.stop());
  const { session, callTool } = await connectTo(server);
  if (when === 'before') await server.stop();
  expect((await callTool('read').done).failure).toMatchObject({ kind: 'network' });
  await eventually(() => session.conversation.connection).toMatchObject({
    phase: 'failed',
    failure: { kind: 'network' },
  });
});

test('a question ends with its cancelled call, and timeouts run again', async () => {
  const server = await atCall(({ json }, response) => {
    const question = { id: 'q', method: 'elicitation/create', params: { message: 'Sure?' } };
    if (json.params.name === 'ask') startStream(response).write(streamEvent(question));
  });
  const { events, callTool } = await connectTo(server, { timeoutMs: 2000 });
  const [asking, hanging] = [callTool('ask'), callTool('hang')];
  await eventually(() => events.some(({ text }) => text?.includes('Sure?'))).toBe(true);
  await asking.cancel();
  expect((await hanging.done).failure).toMatchObject({ kind: 'timeout' });
  await eventually(() => server.seen.find(({ json }) => json.id === 'q')?.json.result).toEqual({ action: 'cancel' });
});

test('steady progress extends a given timeout six times, and no more', async () => {
  const { url } = await atCall(({ json }, response) => {
    let progress = 0;
    const params = () => ({ progressToken: json.params._meta.progressToken, progress: ++progress });
    const timer = setInterval(
      () => response.write(streamEvent({ method: 'notifications/progress', params: params() })),
      20,
    );
    startStream(response).on('close', () => clearInterval(timer));
  });
  const { session } = await connectTo({ url });
  session.target.timeoutMs = 700;
  const { failure } = await session.call('tools/call', '{"name":"read"}').done;
  expect(failure).toMatchObject({ kind: 'timeout', message: expect.stringContaining('6 times the timeout') });
});

test('endless large pages stop at the limit of bytes', async () => {
  const description = 'x'.repeat(4_000_000);
  const { url, calls } = await owned(
    startMock((request, response) => {
      const { id, method } = request.json;
      if (method !== 'tools/list') return serveMcp(request, response);
      const tools = [{ name: `t${id}`, inputSchema: { type: 'object' }, _meta: { description } }];
      sendJson(response, { jsonrpc: '2.0', id, result: { tools, nextCursor: String(id) } });
    }),
  );
  expect((await runCli(['call', 'read', '--', url])).stderr).toContain('more than 32 MB');
  expect(calls('tools/list')).toHaveLength(8);
  expect(await runCli(['check', '--', url])).toMatchObject({
    code: 6,
    stdout: expect.stringContaining('The rest was not checked'),
  });
});

test('a stored token does not hide a wrong client secret', async () => {
  const oauth = await owned(startOAuth());
  const home = tempDir();
  const call = (secret: string) =>
    runCli(
      ['call', 'read', '--client-credentials', '--client-id', CLIENT.id, '--client-secret', secret, '--', oauth.url],
      { home },
    );
  expect((await call(CLIENT.secret)).code).toBe(0);
  expect(await call('a-wrong-secret')).toMatchObject({ code: 3, stderr: expect.stringContaining('invalid_client') });
  expect((await call(CLIENT.secret)).code).toBe(0);
  expect(oauth.tokenRequests()).toHaveLength(2);
});

test.each([
  ['SIGKILL', 'call read'],
  ['SIGQUIT', 'call read'],
  ['SIGKILL', '--no-open --port 0'],
])('%s of `%s` leaves no server behind, even one that outlives its stdin', async (signal, command) => {
  needsPosix('a watchdog shell');
  const [cwd, script] = [tempDir(), 'fs.writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000)'];
  const cli = startCli([...command.split(' '), '--', process.execPath, '-e', script], { cwd });
  onTestFinished(() => cli.stop());
  const pids = () => startedPids(join(cwd, 'pid'));
  await eventually(pids).toHaveLength(1);
  await cli.stop(signal);
  await eventually(() => pids().some(isRunning)).toBe(false);
});
