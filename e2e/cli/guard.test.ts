import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { runCli, startCli, startInspector, targets, tempDir } from '../support/index.ts';
import { connectAsPage, socketUrl } from '../support/page-socket.ts';
import { startedPids } from '../support/pids.ts';

const POLL = { timeout: 30_000 };
const HAS_IPV6 = Object.values(networkInterfaces()).some((all) => all.some(({ address }) => address === '::1'));
const LOOPBACKS = HAS_IPV6 ? ['127.0.0.1', '::1'] : ['127.0.0.1'];

const inspector = await startInspector(['--allow-origin', 'https://dev.example']);
const port = Number(new URL(inspector.origin).port);
afterAll(() => inspector.stop());

async function request(path, headers = {}, host = '127.0.0.1') {
  const [response] = await once(get({ host, port, path, headers }), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

function upgrade(options) {
  const socket = new WebSocket(socketUrl(inspector.origin), options);
  return new Promise((resolve) => {
    socket.on('unexpected-response', (_request, response) => resolve(text(response)));
    socket.on('open', () => {
      socket.close();
      resolve('accepted');
    });
  });
}

async function occupy(host, wanted = 0) {
  const server = createServer().listen(wanted, host);
  onTestFinished(() => void server.close());
  await once(server, 'listening').catch(() => {});
  return server.address()?.port;
}

test('it listens on both loopback addresses and on no other', async () => {
  for (const host of LOOPBACKS) expect((await request('/', {}, host)).status).toBe(200);
  // A listener on every address would answer on this second loopback address too.
  const other = connect({ port, host: '127.0.0.2', signal: AbortSignal.timeout(5000) });
  await expect(once(other, 'connect')).rejects.toThrow();
});

test.each(LOOPBACKS)('an explicit port that is taken on %s is an error', async (host) => {
  const taken = await occupy(host);
  expect(await runCli(['--no-open', '--port', String(taken)])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(`Port ${taken} is taken`),
  });
});

test('a taken default port gives way to the next free one', async () => {
  await occupy(LOOPBACKS.at(-1), 5173);
  const second = startCli(['--no-open']);
  onTestFinished(() => second.stop());
  const [, chosen] = await second.waitFor('stdout', /localhost:(\d+)\//);
  expect(Number(chosen)).toBeGreaterThan(5173);
  expect(Number(chosen)).toBeLessThan(5273);
});

test('Host is checked before anything is served', async () => {
  for (const host of ['other.example', `other.example:${port}`, 'localhost.other.example', '192.0.2.1']) {
    expect(await request('/', { host })).toMatchObject({ status: 403, body: expect.stringContaining('Host check') });
  }
  for (const host of ['localhost:9999', 'dev.example']) expect((await request('/', { host })).status).toBe(200);
});

test('the socket checks Host and Origin', async () => {
  for (const origin of [undefined, 'null', 'http://other.example', 'http://localhost:1']) {
    expect(await upgrade({ origin })).toContain('Origin check');
  }
  expect(await upgrade({ origin: 'http://other.example', headers: { host: 'other.example' } })).toContain('Host check');
  for (const origin of [inspector.origin, 'https://dev.example']) expect(await upgrade({ origin })).toBe('accepted');
});

test("without this run's token, a socket learns nothing and starts nothing", async () => {
  const pidFile = join(tempDir(), 'pids');
  const [command, ...args] = [...targets.faulty, '--pid-file', pidFile];
  const start = JSON.stringify({ id: 1, method: 'connect', params: { target: { command, args, env: {} } } });
  for (const first of ['', 'a token of an earlier run', start]) {
    const socket = new WebSocket(socketUrl(inspector.origin), { origin: inspector.origin });
    const heard = [];
    socket.on('message', (data) => heard.push(String(data)));
    await once(socket, 'open');
    for (const message of [first, inspector.token, start]) socket.send(message);
    expect((await once(socket, 'close'))[0]).toBe(4401);
    expect(heard).toEqual([]);
  }
  expect((await connectAsPage(inspector)).state().sessions).toEqual([]);
  expect(startedPids(pidFile)).toEqual([]);
});

test('the page has a strict policy, no cookie and no token', async () => {
  const { headers, body } = await request('/');
  const policy = headers['content-security-policy'].split('; ');
  expect(policy).toEqual(expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]));
  expect(policy.pop()).toBe(`frame-src 'self' http://*.localhost:${port}`);
  expect(policy.join(' ')).not.toMatch(/unsafe-eval|https?:|\*/);
  expect(headers['set-cookie']).toBeUndefined();
  expect(body).not.toContain(inspector.token);
  expect(body).not.toMatch(/(src|href)="(https?:)?\/\//);
  expect((await request('/../cli.js')).status).not.toBe(200);
});

test('the token and the environment stay out of the server and the state folder, whose files are private', async () => {
  const token = 'token-chosen-by-the-user';
  const own = await startInspector(['-e', 'API_KEY=secret-value', ...targets.faulty], {
    env: { MCP_INSPECT_TOKEN: token },
  });
  onTestFinished(() => own.stop());
  expect(own.token).toBe(token);
  expect(inspector.token).toMatch(/^[\w-]{32,}$/);
  const page = await connectAsPage(own);
  await expect.poll(page.phase, POLL).toBe('ready');
  await page.call('saveDraft', { key: 'composer', value: 'typed' });
  expect(JSON.stringify(page.state())).not.toContain('secret-value');
  await own.stop();

  const files = readdirSync(own.home, { recursive: true })
    .map((name) => join(own.home, name))
    .filter((path) => statSync(path).isFile());
  expect(files.length).toBeGreaterThanOrEqual(3);
  for (const path of files) {
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o777, path).toBe(0o600);
    expect(readFileSync(path, 'utf8'), path).not.toMatch(/secret-value|token-chosen/);
  }

  const headless = await runCli(['call', 'environment', '--', ...targets.faulty], {
    env: { MCP_INSPECT_TOKEN: token },
  });
  expect(headless.stdout).toContain('"PATH"');
  expect(headless.stdout).not.toContain(token);
});
