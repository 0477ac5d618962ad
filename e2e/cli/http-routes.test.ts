import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { inRepo, runCli, tempDir } from '../support/index.ts';
import { olderTransport, replyTo, serveMcp, startMock } from '../support/mock-http.ts';
import { openSession } from '../support/session.ts';
import { owned } from '../support/vitest.ts';

const [key, cert] = ['key', 'self-signed'].map((name) =>
  readFileSync(inRepo(`e2e/fixtures/certificates/${name}.pem`), 'utf8'),
);
const callRead = (url: string, flags: string[] = [], env = {}) =>
  runCli(['call', 'read', ...flags, '--', url], { env });
const WORKED = { code: 0, stdout: expect.stringContaining('read done') };

test('a certificate is trusted through --ca, or goes unchecked aloud', async () => {
  const { url } = await owned(startMock(serveMcp, { key, cert }));
  const ca = join(tempDir(), 'ca.pem');
  writeFileSync(ca, `\ufeffOur company's CA\n${cert}`.replaceAll('\n', '\r\n'));
  expect((await callRead(url)).code).toBe(4);
  expect(await callRead(url, ['--ca', ca])).toMatchObject({ ...WORKED, stderr: '' });
  expect(await callRead(url, ['--insecure'])).toMatchObject({
    ...WORKED,
    stderr: expect.stringContaining('not checked'),
  });
});

describe('a proxy', () => {
  /** No name is ever looked up: only the proxy knows notes.test. */
  function proxied(proxy: string, noProxy = '') {
    const preload = join(tempDir(), 'dns.cjs');
    writeFileSync(
      preload,
      `const dns = require('dns'), { lookup } = dns;
      dns.lookup = (name, options, done) => name.endsWith('.test')
        ? process.nextTick(done, Object.assign(new Error('unknown'), { code: 'ENOTFOUND' }))
        : lookup(name, options, done);`,
    );
    const env = { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: noProxy, NODE_OPTIONS: `--require ${preload}` };
    return { http_proxy: undefined, https_proxy: undefined, no_proxy: undefined, ...env };
  }

  test('tunnels https, and its password reaches neither the server nor the trace', async () => {
    const server = await owned(startMock(serveMcp, { key, cert }));
    const proxy = await owned(startMock(serveMcp));
    const tunnels: string[] = [];
    proxy.server.on('connect', (request, socket) => {
      socket.on('error', () => {});
      if (request.headers['proxy-authorization'] !== `Basic ${btoa('me:p@ssword')}`)
        return socket.end('HTTP/1.1 407 Who\r\n\r\n');
      tunnels.push(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(server.port, '127.0.0.1').on('error', () => {})).pipe(socket);
    });
    const trace = join(tempDir(), 'trace');
    const env = proxied(`http://me:p%40ssword@127.0.0.1:${proxy.port}`);
    expect(await callRead('https://notes.test/mcp', ['--insecure', '--trace', trace], env)).toMatchObject(WORKED);
    expect(tunnels[0]).toBe('notes.test:443');
    expect(server.seen.filter(({ headers }) => headers['proxy-authorization'])).toEqual([]);
    expect(readFileSync(trace, 'utf8')).not.toMatch(/ssword/);

    expect((await callRead('https://notes.test/mcp', [], env)).stderr).toContain('[tls-failed]');
    const refused = await callRead('https://notes.test/mcp', [], proxied(`127.0.0.1:${proxy.port}`));
    expect(refused).toMatchObject({
      code: 4,
      stderr: expect.stringMatching(/proxy .* refused to connect to notes.test: 407/),
    });
  });

  test('forwards http, except to loopback and NO_PROXY, and is blamed when it is down', async () => {
    const [proxy, local] = [await owned(startMock(serveMcp)), await owned(startMock(serveMcp))];
    expect(await callRead(local.url, [], proxied(proxy.origin))).toMatchObject(WORKED);
    expect((await callRead('http://notes.test/mcp', [], proxied(proxy.origin, 'a, .test'))).stderr).toContain(
      '[dns-failed]',
    );
    expect(proxy.seen).toEqual([]);
    expect(await callRead('http://notes.test/mcp', [], proxied(proxy.origin))).toMatchObject(WORKED);
    expect(proxy.seen[0].headers.host).toBe('notes.test');
    await proxy.stop();
    expect((await callRead('http://notes.test/mcp', [], proxied(proxy.origin))).stderr).toMatch(
      /Cannot reach the proxy 127.*NO_PROXY/s,
    );
    expect((await callRead('http://notes.test/mcp', [], proxied('socks5://127.0.0.1'))).stderr).toContain(
      'SOCKS is not supported',
    );
  });
});

test('compressed replies are read, event by event too, and a false encoding is named', async () => {
  const encoders = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync, zstd: Buffer.from };
  const { url } = await owned(
    startMock((request, response) => {
      const [name, reply] = [request.json.params?.name, JSON.stringify(replyTo(request))];
      const head = (type: string, coding: string) =>
        response.writeHead(200, { 'Content-Type': type, 'Content-Encoding': coding });
      if (name in encoders) return head('application/json', name).end(encoders[name](reply));
      if (name === 'false') return head('application/json', 'gzip').end(reply);
      if (name !== 'stream') return serveMcp(request, response);
      const gzip = createGzip();
      gzip.pipe(head('text/event-stream', 'gzip'));
      gzip.write(`data: ${reply}\n\n`, () => gzip.flush());
    }),
  );
  const { session, callTool } = openSession({ url });
  await session.connect();
  for (const name of ['gzip', 'deflate', 'br', 'stream'])
    expect((await callTool(name).done).reply.text).toContain(`${name} done`);
  expect((await callTool('zstd').done).failure.message).toMatch(/zstd, but the request accepts only/);
  expect((await callTool('false').done).failure.message).toMatch(/gzip, but its body cannot be decoded/);
});

test('credentials follow a redirect within their origin, and never beyond', async () => {
  const away = await owned(startMock(serveMcp));
  const moves = { '/old': '/mcp', '/away': away.url, '/loop': '/loop', '/file': 'file:///mcp' };
  const home = await owned(
    startMock((request, response) =>
      request.path in moves
        ? response.writeHead(307, { Location: moves[request.path] }).end()
        : serveMcp(request, response),
    ),
  );
  const flags = ['--bearer', 'token', '-H', 'X-Tenant: one'];
  expect(await callRead(`${home.origin}/old`, flags)).toMatchObject(WORKED);
  for (const { headers } of home.seen)
    expect(headers).toMatchObject({ authorization: 'Bearer token', 'x-tenant': 'one' });
  expect(await callRead(`${home.origin}/away`, flags)).toMatchObject({
    ...WORKED,
    stderr: expect.stringContaining('are not sent there'),
  });
  expect(await callRead(`http://me:pass@127.0.0.1:${home.port}/away`)).toMatchObject(WORKED);
  expect(away.seen.filter(({ headers }) => headers.authorization || headers['x-tenant'])).toEqual([]);
  for (const path of ['/loop', '/file'])
    expect((await callRead(home.origin + path)).stderr).toContain('was not followed');
});

test.each(['http', 'sse'])("the user's headers are on every request over %s", async (transport) => {
  const serve = transport === 'sse' ? olderTransport() : serveMcp;
  const { url, seen } = await owned(
    startMock((request, response) => serve(request, response.setHeader('Mcp-Session-Id', 's'))),
  );
  const headers = [
    ['X-Tag', 'a'],
    ['X-Tag', 'b'],
    ['User-Agent', 'mine'],
  ];
  const { session, callTool } = openSession({ url, headers });
  await session.connect();
  await callTool('read').done;
  await expect.poll(() => seen.some(({ method }) => method === 'GET'), { timeout: 30_000 }).toBe(true);
  await session.close();
  expect(seen.some(({ method }) => method === 'DELETE')).toBe(transport === 'http');
  expect(seen.findLast(({ json }) => json.method === 'tools/call').headers['mcp-protocol-version']).toBe('2025-11-25');
  for (const request of seen) expect(request.headers).toMatchObject({ 'x-tag': 'a, b', 'user-agent': 'mine' });
});
