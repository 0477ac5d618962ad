import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { check } from '../../support/check.ts';
import { uvRun } from '../../support/field.ts';
import { runCli, startProcess } from '../../support/index.ts';
import { owned } from '../../support/vitest.ts';
import { freePort, type Site, startNginx } from './nginx.ts';

const SERVERS = {
  TypeScript: [process.execPath, join(import.meta.dirname, 'server.mjs')],
  Python: uvRun('mcp1', join(import.meta.dirname, 'server.py')),
};
const running = Object.values(SERVERS).flatMap((argv) => [startProcess(argv), startProcess(argv)]);
/** The host and port of each SDK's two replicas. */
const replicas: Record<string, string[]> = {};

beforeAll(async () => {
  const hosts = await Promise.all(
    running.map(async ({ waitFor }) => (await waitFor('stderr', /running on http:\/\/(\S+) /))[1]),
  );
  for (const sdk of Object.keys(SERVERS)) replicas[sdk] = hosts.splice(0, 2);
});
afterAll(() => Promise.all(running.map(({ stop }) => stop())));

const STREAMING = 'proxy_http_version 1.1; proxy_buffering off;';
const OUTER_HOST = 'proxy_set_header Host $http_host;';
const proxy = (location: string, to: string, more = '') => `location ${location} { proxy_pass http://${to}; ${more} }`;

/** All that `check` says of this path behind this nginx. */
async function checkBehind(site: Site, path: string, ...more: string[]) {
  const { origin, flags } = await owned(startNginx(site));
  const target = [...flags, ...more, '--', origin + path];
  const { rules, said } = await check(target);
  // Serving HTTP+SSE is the server's own choice.
  const named = rules.filter((rule) => rule !== 'deprecated-feature');
  return { target, rules: named, said: named.map(said).join('\n') };
}

describe.each(Object.keys(SERVERS))('in front of the %s SDK', (sdk) => {
  const one = () => replicas[sdk][0];
  const both = (balance = '') => ({
    http: `upstream notes { ${balance} ${replicas[sdk].map((host) => `server ${host};`).join(' ')} }`,
    server: proxy('/', 'notes', STREAMING + OUTER_HOST),
  });

  test.each([
    ['TLS and a prefix', '/tools/mcp', () => ({ tls: true, server: proxy('/tools/', `${one()}/`, STREAMING) })],
    ['HTTP+SSE', '/sse', () => ({ server: proxy('/', one(), STREAMING) })],
    ['two sticky replicas', '/mcp', () => both('ip_hash;')],
  ])('a correct configuration has no finding: %s', async (_, path, site) => {
    const { rules, target } = await checkBehind(site(), path);
    expect(rules).toEqual([]);
    expect(await runCli(['call', 'status', ...target])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('well'),
    });
  });

  test('a prefix that the announced address lacks', async () => {
    const { said } = await checkBehind({ server: proxy('/tools/', `${one()}/`, STREAMING) }, '/tools/sse');
    expect(said).toMatch(/^error: .*announced `\/messages\/?`.*404.*prefix `\/tools`/s);
  });

  test('a prefix that nginx passes on', async () => {
    const { said } = await checkBehind({ server: proxy('/tools/', one()) }, '/tools/mcp');
    expect(said).toMatch(/^error: .*404.*behind nginx.*`\/tools`.*proxy_pass/s);
  });

  test.each(['/mcp', '/sse'])('two replicas at %s', async (path) => {
    const { rules, said } = await checkBehind(both(), path);
    expect(said).toMatch(/error: The server opened a session, and did not know it.*replicas/s);
    // No handler is blamed for a request that never reached it.
    expect(rules.filter((rule) => rule !== 'invalid-http')).toEqual(['connection-failed']);
  });

  test("a Host guard that is sent the upstream's name", async () => {
    const { rules, said } = await checkBehind(
      { http: `upstream notes { server ${one()}; }`, server: proxy('/', 'notes') },
      '/mcp',
    );
    expect(said).toMatch(/^error: .*does not accept the host name.*proxy_set_header Host/s);
    // The server never saw the address that we connected to.
    expect(said).not.toMatch(/127\.0\.0\.1|Connect through/);
    expect(rules).toEqual(['connection-failed']);
  });

  test.each([
    ['buffered', 'proxy_http_version 1.0;'],
    ['compressed', 'gzip on; gzip_types *;'],
  ])('a stream that is %s', async (_, setting) => {
    // Python's server asks nginx not to buffer.
    const server = proxy('/', one(), `${setting} proxy_ignore_headers X-Accel-Buffering;`);
    const { rules, said } = await checkBehind({ server }, '/sse', '--timeout', '4000');
    expect({ rules, said }).toEqual({
      rules: ['no-reply'],
      said: expect.stringMatching(/holding the events back.*proxy_buffering off.*gzip off/),
    });
  });
});

describe('redirects', () => {
  const python = () => replicas.Python[0];

  test("nginx's own 301 to a slash", async () => {
    const { said } = await checkBehind({ server: proxy('/mcp/', `${python()}/mcp`, STREAMING) }, '/mcp');
    expect(said).toMatch(/^warning: .*status 301.*POST into a GET/s);
  });

  test("Starlette's 307 is no finding if it knows the outer host and scheme", async () => {
    const server = proxy('/', python(), `${OUTER_HOST} proxy_set_header X-Forwarded-Proto $scheme;`);
    expect((await checkBehind({ tls: true, server }, '/mounted')).rules).toEqual([]);
  });

  test('from https to http', async () => {
    const { said } = await checkBehind({ tls: true, server: proxy('/', python(), OUTER_HOST) }, '/mounted');
    expect(said).toMatch(/error: `https:\S+\/mounted` redirected to plain http.*X-Forwarded-Proto/s);
  });

  test('to a port that is not published', async () => {
    const port = await freePort();
    const { said } = await checkBehind(
      { server: proxy('/', python(), `proxy_set_header Host $host:${port};`) },
      '/mounted',
    );
    expect(said).toMatch(
      new RegExp(`error: .* redirected to \`http://127.0.0.1:${port}/mounted/\`, where the connection failed`),
    );
  });

  test('out of the prefix', async () => {
    const { said } = await checkBehind({ server: proxy('/tools/', `${python()}/`, OUTER_HOST) }, '/tools/mounted');
    expect(said).toMatch(/error: .*redirected to `\/mounted\/`.*prefix `\/tools`/s);
  });

  test('in a circle, as nginx adds the slash that Starlette removes', async () => {
    const { said } = await checkBehind({ server: proxy('/mcp/', python(), OUTER_HOST) }, '/mcp');
    expect(said).toMatch(/error: .*redirect to each other.*adds a `\/`/s);
  });
});

test('a server that is down', async () => {
  const { said } = await checkBehind({ server: proxy('/', `127.0.0.1:${await freePort()}`) }, '/mcp');
  expect(said).toMatch(/^error: .*502 Bad Gateway.*proxy that cannot reach the server/s);
});
