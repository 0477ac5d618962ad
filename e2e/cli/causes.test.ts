import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { runCli, targets } from '../support/index.ts';
import { answering } from '../support/mock-http.ts';
import { needsPosix } from '../support/posix.ts';
import { owned } from '../support/vitest.ts';

const node = process.execPath;

async function said(args: string[], options = {}) {
  const { code, stdout, stderr } = await runCli(args, options);
  expect(code, stderr).not.toBe(0);
  return stdout + stderr;
}

/** An older server that answers the handshake, and leaves every later request to `later`. */
const afterHandshake = (later, headers = {}) =>
  answering(async (request, reply) => {
    if (request.method !== 'POST') return reply.writeHead(405).end();
    const { id, method } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    if (method === 'server/discover') return reply.writeHead(400).end();
    if (id === undefined) return reply.writeHead(202).end();
    if (method !== 'initialize') return later(reply);
    const result = {
      protocolVersion: '2025-06-18',
      capabilities: { tools: {} },
      serverInfo: { name: 'a', version: '1' },
    };
    reply
      .writeHead(200, { 'Content-Type': 'application/json', ...headers })
      .end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });

const sse = (refusal: string) => (request, reply) => {
  if (request.url !== '/tools/mcp') return reply.writeHead(404).end(refusal);
  if (request.method !== 'GET') return reply.writeHead(405).end();
  reply.writeHead(200, { 'Content-Type': 'text/event-stream' }).write('event: endpoint\ndata: /messages/?id=1\n\n');
};

describe('over HTTP', () => {
  let requests = 0;
  test.each([
    ['a lost prefix', sse('Not Found'), /announced `\/messages\/`.*`initialize` with 404.*prefix `\/tools`/s],
    ['an SSE session on another replica', sse('Could not find session'), /did not know it.*sticky/s],
    [
      'a missing lifespan',
      (_, reply) => reply.writeHead(500, { Server: 'uvicorn' }).end('Internal Server Error'),
      /with 500.*likely cause.*lifespan/s,
    ],
    [
      'a shared transport',
      (_, reply) => reply.writeHead(requests++ ? 500 : 400).end(),
      /first request.*new transport/s,
    ],
    ['a Host guard', (_, reply) => reply.writeHead(403).end('invalid Host header'), /host name.*\[connection-failed\]/],
    [
      'a gateway at the path',
      (_, reply) => reply.writeHead(401, { 'WWW-Authenticate': 'Basic realm="a"' }).end(),
      /password \(Basic\)/,
    ],
    [
      'a gateway at other paths',
      ({ url }, reply) => reply.writeHead(url === '/tools/mcp' ? 404 : 401, { 'WWW-Authenticate': 'Basic' }).end(),
      /password \(Basic\).*not known/,
    ],
    ['a CSRF guard', (_, reply) => reply.writeHead(403).end('CSRF token missing'), /CSRF protection/],
    [
      'a refusal that only carries a CSRF token',
      (_, reply) => reply.writeHead(403).end('<meta name="csrf-token">'),
      /a firewall/,
    ],
    ['a body that was read twice', (_, reply) => reply.writeHead(400).end('stream is not readable'), /req\.body/],
  ])('%s is named', async (_, handler, expected) => {
    const { host } = await owned(answering(handler));
    expect(await said(['list', '--', `http://${host}/tools/mcp`])).toMatch(expected);
  });

  test('a redirect to a closed port is named', async () => {
    const inner = await answering(() => {});
    const { host } = await owned(
      answering((_, reply) => reply.writeHead(301, { Location: `http://${inner.host}/mcp/` }).end()),
    );
    await inner.stop();
    expect(await said(['list', '--', `http://${host}/mcp`])).toContain(
      `answered 301 and redirected to \`http://${inner.host}/mcp/\``,
    );
  });

  test.each([
    ['lost sessions', 404, { 'Mcp-Session-Id': '1' }, /several workers/],
    ['a failure of every request', 500, { 'Mcp-Session-Id': '1' }, /handshake worked.*with 500/],
  ])('each command explains %s after the handshake', async (_, status, headers, expected) => {
    const { host } = await owned(afterHandshake((reply) => reply.writeHead(status).end(), headers));
    for (const command of [['list'], ['call', 'echo'], ['check']]) {
      const text = await said([...command, '--', `http://${host}/mcp`]);
      expect(text).toMatch(expected);
      expect(text).not.toMatch(/No findings|lists no tool/);
    }
  });
});

describe('a process', () => {
  const failing = (line: string) => `#!/bin/sh\necho "${line}" >&2\nexit 1\n`;

  test('in Docker is told to add -i', async () => {
    const cwd = folderWith({ docker: '#!/bin/sh\n' });
    expect(await said(['list', '-e', `PATH=${cwd}`, '--', 'docker', 'run', '--rm', 'weather'])).toContain('Add `-i`');
  });

  test('is not sent to a virtual environment that lacks the module too', async () => {
    const cwd = folderWith({
      'bin/python': failing("ModuleNotFoundError: No module named 'helpers'"),
      '.venv/bin/python': '#!/bin/sh\n',
      '.venv/lib/python3.12/site-packages/mcp/__init__.py': '',
      'server.py': '',
      'src/helpers.py': '',
    });
    const text = await said(['list', '--', './bin/python', 'server.py'], { cwd });
    expect(text).toContain(`It is in \`${cwd}/src\``);
    expect(text).not.toContain('.venv');
  });

  test('in a folder with ~ is told that no shell expands it', async () => {
    expect(await said(['list', '--cwd', '~/srv', '--', node])).toContain('Only a shell turns `~`');
  });

  test('on an old Node is told its version', async () => {
    const old = failing('ReferenceError: TransformStream is not defined').replace(
      '\n',
      '\n[ "$1" = --version ] && echo v16.20.2 && exit\n',
    );
    const cwd = folderWith({ node: old, 'server.js': '' });
    expect(await said(['list', '-e', `PATH=${cwd}`, '--', 'node', 'server.js'], { cwd })).toContain(
      'Node 16.20.2 is too old',
    );
  });

  test('whose main guard is false through a link is told so', async () => {
    const cwd = folderWith({
      'server.mjs': '#!/usr/bin/env node\nif (import.meta.filename === process.argv[1]) for (;;);',
    });
    symlinkSync(join(cwd, 'server.mjs'), join(cwd, 'weather'));
    expect(await said(['list', '--', './weather'], { cwd })).toMatch(
      /server\.mjs` starts its server only if.*realpathSync/s,
    );
  });

  test('whose main guard takes a path for a URL is told so, if the two differ', async () => {
    const guard = "if (import.meta.url === 'file://' + process.argv[1]) console.error('started');";
    const cwd = folderWith({ 'my server.mjs': guard, 'server.mjs': guard });
    expect(await said(['list', '--', 'node', 'my server.mjs'], { cwd })).toMatch(/my server\.mjs`.*its own URL/s);
    needsPosix('a path that is the same in a URL');
    expect(await said(['list', '--', 'node', 'server.mjs'], { cwd })).toMatch(/started.*probably without starting/s);
  });

  test('that is older than --protocol says what it speaks', async () => {
    const text = await said(['list', '--protocol', '2026-07-28', '--', ...targets.everything]);
    expect(text).toMatch(/is older.*It speaks 2025-\d\d-\d\d\. \[unsupported-version\]/);
  });

  test('that prints to stdout gets advice in the language that it was built with', async () => {
    needsPosix('/bin/echo');
    const cwd = folderWith({});
    writeFileSync(join(cwd, 'server'), Buffer.concat([readFileSync('/bin/echo'), Buffer.from('Go buildinf:')]), {
      mode: 0o755,
    });
    expect(await said(['check', '--trace', 't.jsonl', '--', './server', 'ready'], { cwd })).toContain('`fmt.Println`');
    expect(readFileSync(join(cwd, 't.jsonl'), 'utf8')).toContain('"language":"go"');
  });
});
