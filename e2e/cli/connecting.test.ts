import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { inRepo, runCli, startEverything, startHttpDemo, startInspector, targets } from '../support/index.ts';
import { answering, listening } from '../support/mock-http.ts';
import { owned } from '../support/vitest.ts';

const node = process.execPath;

/** What `list` says after the server's own output. */
async function diagnosis(args, options = {}, exitCode = 4) {
  const { code, stdout, stderr } = await runCli(['list', ...args], options);
  expect({ code, stdout }, stderr).toEqual({ code: exitCode, stdout: '' });
  return stderr.slice(stderr.indexOf('Could not connect.'));
}

const ofScript = (name, text) => diagnosis(['--', node, name], { cwd: folderWith({ [name]: text }) });

describe('a command', () => {
  test.each(['python', 'pyhton'])('that is missing, %s, names the PATH and a near match', async (command) => {
    const bin = folderWith({ python3: '#!/bin/sh\n' });
    const said = await diagnosis(['-e', `PATH=${bin}`, '--', command, 'server.py']);
    expect(said).toContain(`The command \`${command}\` was not found. [command-not-found]`);
    expect(said).toContain('Steps: Resolve FAILED > Start > Negotiate > List');
    expect(said).toContain(`PATH searched: ${bin}`);
    expect(said).toContain('Use `python3`, which exists on this machine');
  });

  test.each([
    ['./server', 'plain text', /is not executable.*Run: chmod \+x \//s],
    ['./server', '#!/bin/sh\r\n', /Windows line ending/],
    ['./server', '#!/no/such/python\n', /needs `\/no\/such\/python`/],
    ['server.js', '', /is a script.*interpreter, `node`/s],
    ['node server.js', '', /one word.*put the arguments in `args`/s],
    ['localhost:1/mcp', '', /must start with http/],
  ])('%s holding %j cannot be started', async (command, text, expected) => {
    const said = await diagnosis(['--', command], { cwd: folderWith({ server: text, 'server.js': '' }) });
    expect(said).toMatch(expected);
    expect(said).toContain('[command-not-found]');
  });

  test('that is missing is a finding of check, also in its trace', async () => {
    const bin = folderWith({});
    const trace = join(bin, 'failed.jsonl');
    const live = await runCli(['check', '--json', '--trace', trace, '-e', `PATH=${bin}`, '--', 'uvx']);
    const { findings } = JSON.parse(live.stdout);
    expect(findings).toMatchObject([{ rule: 'command-not-found', message: expect.stringContaining(bin) }]);
    expect(JSON.parse((await runCli(['check', '--json', trace])).stdout).findings).toEqual(findings);
  });

  test('is not blamed for a missing folder', async () => {
    const folder = join(folderWith({}), '项目');
    expect(await diagnosis(['--cwd', folder, '--', node])).toContain(`\`${folder}\` does not exist. [cwd-not-found]`);
  });
});

describe('a process', () => {
  test('that lacks a package names it, and the interpreter', async () => {
    const said = await ofScript('server.mjs', 'import "@acme/sdk/server.js";');
    expect(said).toContain('Node cannot find the package `@acme/sdk`. [server-exited]');
    expect(said).toContain(`Program: ${node}`);
  });

  test('that lacks a Python module names the virtual environment nearby', async () => {
    const python = `#!/bin/sh\necho "ModuleNotFoundError: No module named 'mcp'" >&2\nexit 1\n`;
    const cwd = folderWith({ 'bin/python': python, 'app/src/server.py': '', 'app/.venv/bin/python': '#!/bin/sh\n' });
    const said = await diagnosis(['--', './bin/python', 'app/src/server.py'], { cwd });
    expect(said).toContain('Python cannot find the module `mcp`.');
    expect(said).toContain(`Start the server with \`${cwd}/app/.venv/bin/python\``);
    expect(await diagnosis(['--', './bin/python'], { cwd })).toContain(`Run: ${cwd}/bin/python -m pip install mcp`);
  });

  test('whose script is elsewhere names the path as resolved', async () => {
    const cwd = folderWith({ 'server.js': '', 'other/x': '' });
    const said = await diagnosis(['--cwd', 'other', '--', node, 'server.js'], { cwd });
    expect(said).toContain(`The script \`${cwd}/other/server.js\` does not exist.`);
    expect(said).toContain(`Start the server in \`${cwd}\`, where that path exists.`);
  });

  test('with a syntax error names the line and the exit code', async () => {
    const said = await ofScript('server.js', '\nconst = 1;');
    expect(said).toMatch(/crashed: SyntaxError: Unexpected token.*Start FAILED.*code 1.*`server.js, line 2`/s);
  });

  test('that is TypeScript beyond Node is told how to run it', async () => {
    expect(await ofScript('server.ts', 'enum Colour { red }')).toContain('npx tsx');
  });

  test('that is run by the wrong interpreter is told so', async () => {
    const cwd = folderWith({ 'server.py': 'from mcp import x', '.venv/bin/python': '#!/bin/sh\n' });
    expect(await diagnosis(['--', 'node', 'server.py'], { cwd })).toMatch(/wrong interpreter.*\.venv\/bin\/python/s);
  });

  test('is not explained by an error that it survived', async () => {
    const said = await ofScript('server.js', 'try { require("optional") } catch (e) { console.error(e) }\nnull.x');
    expect(said).toMatch(/crashed: TypeError.*`server.js, line 2`/s);
  });

  test('that dies later is not explained by an error that it logged before', async () => {
    const script = `console.error('Error: no cache');
      process.stdin.pause().on('data', (data) => String(data).includes('tools/list') && process.exit(9));
      import(process.argv[2]);`;
    const inspector = await owned(
      startInspector([node, 'server.js', targets.faulty[1]], { cwd: folderWith({ 'server.js': script }) }),
    );
    await inspector.waitFor('stderr', /The server exited with code 9\. \[server-exited\].*gave no reason/s);
  });

  test('whose port is taken names the port', async () => {
    const { port } = await owned(answering(() => {}));
    const said = await ofScript('server.js', `require('net').createServer().listen(${port}, '127.0.0.1')`);
    expect(said).toContain(`Port ${port} is already in use.`);
  });

  test('that never starts its server is told so', async () => {
    expect(await ofScript('server.js', 'const server = {};')).toMatch(/without starting a server.*code 0/s);
  });

  test('that exits with a message in any language has it in the cause', async () => {
    const said = await ofScript('server.js', `console.error('请设置 API_KEY'); process.exitCode = 2`);
    expect(said).toContain('exited with code 2: 请设置 API_KEY');
  });

  test('that never answers names what was sent, and for how long', async () => {
    const said = await diagnosis(['--timeout', '300', '--', ...targets.faulty, '--never-answer']);
    expect(said).toMatch(/within 300 ms. \[no-reply\].*Unanswered: server\/discover, initialize/s);
  });

  test('that speaks HTTP names its address', async () => {
    const said = await diagnosis(['--', ...targets.demo, '--http', '0']);
    expect(said).toMatch(/uses HTTP at `http:\/\/[\w.]+:\d+\/mcp`.*\[wrong-transport\]/);
  });

  test('with no revision in common shows both lists', async () => {
    const said = await diagnosis(['--', ...targets.faulty, '--unknown-revision']);
    expect(said).toMatch(/server supports 2099-01-01. mcp-inspect supports .*2025-11-25.*\[unsupported-version\]/);
  });
});

describe('an address', () => {
  test('with a closed port', async () => {
    const { host, stop } = await answering(() => {});
    await stop();
    const said = await diagnosis(['--', `http://${host}/mcp`]);
    expect(said).toContain(`Nothing listens at \`${host}\`. [connection-refused]`);
    expect(said).toContain('Resolve ok > Reach FAILED > Authorize > Negotiate > List');
  });

  test('with an unknown name', async () => {
    const lookup = `require('dns').lookup = (name, _, done) =>
      process.nextTick(done, Object.assign(new Error('getaddrinfo ENOTFOUND ' + name), { code: 'ENOTFOUND' }));`;
    const env = { NODE_OPTIONS: `--require ${join(folderWith({ 'dns.cjs': lookup }), 'dns.cjs')}`, no_proxy: '*' };
    const said = await diagnosis(['--', 'https://mcp.invalid/mcp'], { env });
    expect(said).toMatch(/The name `mcp.invalid` could not be looked up. \[dns-failed\]\s+Steps: Resolve FAILED/);
  });

  test.each([
    ['self-signed', /is self-signed. \[tls-failed\].*TLS FAILED.*--ca FILE/s],
    ['expired', /has expired. \[tls-failed\].*Renew/s],
  ])('with a certificate that is %s', async (name, expected) => {
    const [key, cert] = ['key', name].map((each) => readFileSync(inRepo(`e2e/fixtures/certificates/${each}.pem`)));
    const { host } = await owned(listening(createServer({ key, cert })));
    expect(await diagnosis(['--', `https://${host}/mcp`])).toMatch(expected);
  });

  test('that says https for a plain port', async () => {
    const { host } = await owned(answering(() => {}));
    expect(await diagnosis(['--', `https://${host}/mcp`])).toMatch(/uses plain HTTP.*\[tls-failed\]/);
  });

  test('of an SSE endpoint connects with no transport given, and is found from the root', async () => {
    const { url } = await owned(startEverything('sse'));
    expect((await runCli(['list', 'tools', '--', url])).stdout).toContain('echo');
    const said = await diagnosis(['--', new URL('/', url).href]);
    expect(said).toMatch(/answered 404 Not Found with a web page.*\[wrong-endpoint\].*MCP answers at `\/sse`/s);
  });

  test('with the wrong transport pinned', async () => {
    const { url } = await owned(startHttpDemo());
    expect(await diagnosis(['--transport', 'sse', '--', url])).toContain('Leave out `--transport`');
  });

  test.each([
    [200, 'text/html', /200 OK with a web page.*\[wrong-endpoint\].*also tried `\/mcp` and `\/sse`/s],
    [200, 'text/plain', /200 OK, not with MCP.*\[wrong-endpoint\].*Response: sorry/s],
    [405, 'text/plain', /405 Method Not Allowed.*\[wrong-endpoint\].*Response: sorry/s],
    [502, 'text/plain', /502 Bad Gateway. \[connection-failed\].*Response: sorry/s],
  ])('that answers %i %s', async (status, type, expected) => {
    const { host } = await owned(
      answering((_, reply) => reply.writeHead(status, { 'Content-Type': type }).end('sorry')),
    );
    expect(await diagnosis(['--', `http://${host}/`])).toMatch(expected);
  });

  test.each([
    [421, 'Invalid Host header', 4],
    [403, '{"jsonrpc":"2.0","error":{"code":-32000,"message":"Invalid Host: x"},"id":null}', 3],
  ])('whose name the server refuses with %i is not told to get a token', async (status, body, code) => {
    const { host } = await owned(answering((_, reply) => reply.writeHead(status).end(body)));
    const said = await diagnosis(['--', `http://${host}/mcp`], {}, code);
    expect(said).toMatch(/does not accept the host name `127.*allowed_hosts/s);
    expect(said).not.toContain('--bearer');
  });

  test('with secrets keeps them out of the message and the trace, though the error page repeats them', async () => {
    const { host } = await owned(
      answering(({ url }, reply) => reply.writeHead(404).end(`Cannot POST ${url} ${decodeURIComponent(url)}`)),
    );
    const url = `http://${host}/\${MY_TOKEN}/mcp?api_key=SECRET%2Fquery`;
    const cwd = folderWith({ '.mcp.json': JSON.stringify({ mcpServers: { a: { type: 'http', url } } }) });
    const env = { MY_TOKEN: 'SECRET-path' };
    const said = await diagnosis(['--trace', 'trace.jsonl', '--config', '.mcp.json'], { cwd, env });
    expect(said).toContain('Cannot POST /[masked]/mcp?api_key=[masked]');
    expect((said + readFileSync(join(cwd, 'trace.jsonl'))).match(/.{0,80}SECRET.{0,20}/g)).toBeNull();
  });

  test.each([401, 403])('that answers %i shows the challenge', async (status) => {
    const challenge = { 'WWW-Authenticate': 'Bearer realm="tasks"' };
    const { host } = await owned(answering((_, reply) => reply.writeHead(status, challenge).end()));
    const said = await diagnosis(['--', `http://${host}/mcp`], {}, 3);
    expect(said).toMatch(/\[auth-required\].*Authorize FAILED.*Challenge: Bearer realm="tasks".*--bearer TOKEN/s);
  });
});
