// Kinds of fault from public reports that no other file covers.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { folderWith } from '../support/folders.ts';
import { runCli, tempDir } from '../support/index.ts';
import { sendJson, startMock } from '../support/mock-http.ts';
import { startOAuth } from '../support/oauth.ts';
import { inRepo } from '../support/paths.ts';
import { owned } from '../support/vitest.ts';

const node = process.execPath;
const sdk = (path) => JSON.stringify(inRepo(`node_modules/@modelcontextprotocol/sdk/dist/cjs/${path}`));
const script = (code) => [node, join(folderWith({ 'server.cjs': code }), 'server.cjs')];

async function afterCall(server) {
  const trace = join(tempDir(), 'trace.jsonl');
  const called = await runCli(['call', 'work', '--trace', trace, '--', ...server]);
  return { ...(await check([trace])), called };
}

test("a result that the server's own SDK refuses is not blamed on the arguments", async () => {
  const { said, called } = await afterCall(
    script(`const server = new (require(${sdk('server/mcp.js')}).McpServer)({ name: 'a', version: '1' });
      server.registerTool('work', { description: 'Works.' }, () => ({
        content: [{ type: 'image', mimeType: 'image/png', data: 'data:image/png;base64,AAAA' }],
      }));
      server.connect(new (require(${sdk('server/stdio.js')}).StdioServerTransport)());`),
  );
  expect(said('rejected-result')).toMatch(/^error: The tool "work" ran.*no `data:` prefix/);
  expect(called.stderr).toContain('refused what the tool returned');
  expect(called.stderr).not.toContain('wrong argument');
});

test.each([
  [{ code: 7 }, ['hidden-tool-error']],
  [{ id: 7 }, []],
  [undefined, []],
])('a failed call with the structured content %j gives %j', async (structuredContent, expected) => {
  const inputSchema = { type: 'object', properties: {} };
  const outputSchema = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };
  const result = { isError: true, content: [{ type: 'text', text: 'No access.' }], structuredContent };
  const tools = [{ name: 'work', description: 'Works.', inputSchema, outputSchema }];
  expect((await afterCall(scripted({ tools, methods: { 'tools/call': { result } } }))).rules).toEqual(expected);
});

test('a silent server that waits for Content-Length headers is named as a guess', async () => {
  const server = script(`process.stdin.on('data', (chunk) => /Content-Length: (\\d+)\\r\\n\\r\\n/.exec(chunk));`);
  const { said } = await check(['--timeout', '500', '--', ...server]);
  expect(said('no-reply')).toMatch(/likely cause.*server\.cjs.*`Content-Length`.*one line of JSON/s);
});

test('OAuth metadata that the 401 does not name is a warning', async () => {
  const oauth = await owned(startOAuth());
  const { url, origin } = await owned(
    startMock((request, response) =>
      request.path.startsWith('/.well-known/oauth-protected-resource')
        ? sendJson(response, { resource: url, authorization_servers: [oauth.issuer.origin] })
        : response.writeHead(request.path === '/mcp' ? 401 : 404).end(),
    ),
  );
  expect((await check(['--', `${origin}/mcp`])).said('missing-challenge')).toMatch(/^warning.*resource_metadata=/);
  expect((await check(['--', oauth.url])).rules).toEqual(['auth-required']);
});

test('an issuer that is named with another spelling is a warning', async () => {
  const behaviour = {};
  const { url, issuer } = await owned(startOAuth(behaviour));
  behaviour.resource = { authorization_servers: [`${issuer.origin}/`] };
  expect((await check(['--', url])).said('issuer-mismatch')).toMatch(/^warning.*\/`, which calls itself/);
});

test("a tool's name is measured with the server's name in the config file", async () => {
  const tools = [{ name: 'a'.repeat(23), description: 'Works.', inputSchema: { type: 'object', properties: {} } }];
  const [command, ...args] = scripted({ tools });
  const names = ['s'.repeat(34), 's'.repeat(35)];
  const mcpServers = Object.fromEntries(names.map((name) => [name, { command, args }]));
  const config = join(folderWith({ 'mcp.json': { mcpServers } }), 'mcp.json');
  const [short, long] = await Promise.all(names.map((name) => check(['--config', config, '--server', name])));
  expect(short.rules).toEqual([]);
  expect(long.said('tool-name')).toMatch(/58 with a server name of 35.*Claude Code/);
});

test('an unknown member of a capability and an empty `not` are hints', async () => {
  const inputSchema = { type: 'object', properties: { a: { anyOf: [{ not: {} }, { type: 'string' }] } } };
  const tools = [{ name: 'work', description: 'Works.', inputSchema }];
  const { said } = await check(['--', ...scripted({ capabilities: { tools: { list: true } }, tools })]);
  expect(said('unknown-capability')).toMatch(/^hint.*`tools` has the member "list"/);
  expect(said('unsupported-schema')).toMatch(/^hint.*empty `not`.*Kimi/m);
});

test('a server with no handshake is told why it needs one', async () => {
  const initialize = { error: { code: -32601, message: 'Unknown method' } };
  const { said } = await check(['--', ...scripted({ methods: { initialize } })]);
  expect(said('connection-failed')).toMatch(/refused initialize.*Fix: Hosts start with that request/);
});

test('a stream that opens for a POST, and announces an encoded URL, has both named', async () => {
  const { origin } = await owned(
    startMock((request, response) => {
      if (request.path !== '/sse') return response.writeHead(404).end();
      response.writeHead(200, { 'Content-Type': 'text/event-stream' });
      response.write('event: endpoint\ndata: http%3A//localhost/messages/\n\n');
    }),
  );
  const { said } = await check(['--', `${origin}/sse`]);
  expect(said('post-opens-stream')).toMatch(/^warning.*answer a POST with 405/);
  expect(said('wrong-endpoint')).toContain('encoded as if it were a path');
});

test("Python's Optional in a form is one finding about that field", async () => {
  const nick = { anyOf: [{ type: 'string' }, { type: 'null' }], default: null };
  const params = { message: 'Who?', requestedSchema: { type: 'object', properties: { nick } } };
  const before = [{ id: 'q', method: 'elicitation/create', params }];
  const tools = [{ name: 'work', description: 'Works.', inputSchema: { type: 'object', properties: {} } }];
  const result = { content: [{ type: 'text', text: 'Done.' }] };
  const { said } = await afterCall(scripted({ tools, methods: { 'tools/call': { before, result } } }));
  expect(said('invalid-result')).toMatch(/^error: [^\n]*cannot have the field at `[\w.]+\.nick`.*`Optional`\.$/);
});
