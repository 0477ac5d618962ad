// What is valid, or works with our own client, and still fails in a host.
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { runCli, startInspector, tempDir } from '../support/index.ts';
import { type Handler, replyTo, sendJson, startMock } from '../support/mock-http.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { frame, notesSession, traceText, writeTrace } from '../support/traces.ts';
import { owned } from '../support/vitest.ts';

const tool = { name: 'find', description: 'Finds.', inputSchema: { type: 'object', properties: {} } };

const healthy: Handler = (request, response) => {
  const { id, method } = request.json;
  if (request.headers.origin?.endsWith('.invalid')) response.writeHead(403).end();
  else if (request.method !== 'POST') response.writeHead(405).end();
  else if (id === undefined) response.writeHead(202).end();
  else if (method === 'ping') sendJson(response, { jsonrpc: '2.0', id, result: {} });
  else if (method === 'tools/list') sendJson(response, { jsonrpc: '2.0', id, result: { tools: [tool] } });
  else sendJson(response, replyTo(request));
};

/** Answers with `status` where `applies`, and is healthy otherwise. */
const except =
  (applies: (request: Parameters<Handler>[0]) => boolean, status: number, headers = {}): Handler =>
  (request, response) =>
    applies(request) ? response.writeHead(status, headers).end() : healthy(request, response);

const openEvent: Handler = (request, response) =>
  request.json.method === 'initialize'
    ? response
        .writeHead(200, { 'Content-Type': 'text/event-stream' })
        .end(`data: ${JSON.stringify(replyTo(request))}\n`)
    : healthy(request, response);

const withCors =
  (headers: Record<string, string>): Handler =>
  (request, response) => {
    const cors = request.headers.origin ? { 'Access-Control-Allow-Origin': '*', ...headers } : {};
    for (const [name, value] of Object.entries({ 'Mcp-Session-Id': 'a', ...cors })) response.setHeader(name, value);
    return except(({ method }) => method === 'OPTIONS', 204)(request, response);
  };

async function sdkConnects(url: string): Promise<boolean> {
  const client = new Client({ name: 'host', version: '1' });
  const connected = client.connect(new StreamableHTTPClientTransport(new URL(url)), { timeout: 2000 });
  return connected
    .then(
      () => true,
      () => false,
    )
    .finally(() => client.close());
}

test.each<[string, Handler, RegExp | undefined]>([
  ['a 301', except(({ path }) => path === '/mcp', 301, { location: '/mcp/' }), /^warning http-redirect.*301/],
  ['a 307', except(({ path }) => path === '/mcp', 307, { location: '/mcp/' }), undefined],
  ['an event that does not end', openEvent, /^error invalid-http.*no empty line/],
  [
    'a 500 for initialized',
    except(({ json }) => json.method === 'notifications/initialized', 500),
    /^error invalid-http.*status 500/,
  ],
])("there is a finding just when the SDK's client cannot connect: %s", async (_, handler, said) => {
  const { url } = await owned(startMock(handler));
  const [{ findings }, connects] = await Promise.all([check(['--', url]), sdkConnects(url)]);
  const lines = findings.map(({ severity, rule, message }) => `${severity} ${rule} ${message}`);
  expect({ lines, connects }).toEqual({ lines: said ? [expect.stringMatching(said)] : [], connects: !said });
});

test('a GET that gets neither a stream nor 405 is a warning', async () => {
  const { url } = await owned(startMock(except(({ method }) => method === 'GET', 404)));
  expect((await check(['--', url])).said('invalid-http')).toMatch(/^warning.*GET.*status 404/);
});

test('what a browser needs is probed, and the trace shows the same', async () => {
  const trace = join(tempDir(), 'trace.jsonl');
  const partial = await owned(startMock(withCors({ 'Access-Control-Allow-Headers': 'Content-Type, Mcp-Session-Id' })));
  const live = await check(['--trace', trace, '--', partial.url]);
  expect(live.said('incomplete-cors')).toMatch(/does not expose[\s\S]*not their headers mcp-protocol-version\./);
  expect((await check([trace])).findings).toEqual(live.findings);

  const whole = withCors({ 'Access-Control-Allow-Headers': '*', 'Access-Control-Expose-Headers': 'X, MCP-Session-ID' });
  expect((await check(['--', (await owned(startMock(whole))).url])).rules).toEqual([]);
});

test('a server that takes any Origin gets a hint, and the preflight has no credentials', async () => {
  const { url, seen } = await owned(startMock((request, response) => healthy({ ...request, headers: {} }, response)));
  const { said, rules } = await check(['-H', 'X-Key: abc', '--', url]);
  expect([rules, said('any-origin')]).toEqual([['any-origin'], expect.stringMatching(/^hint/)]);
  expect(seen.filter(({ method }) => method === 'OPTIONS').map(({ headers }) => headers['x-key'])).toEqual([undefined]);
});

test('a server that declares logging is asked to set the level', async () => {
  const { said } = await check(['--', ...scripted({ capabilities: { logging: {} } })]);
  expect(said('required-method')).toMatch(/^warning.*logging\/setLevel with error -32601/);
});

test('a cursor that stays the same is followed while new entries come', async () => {
  const names = ['one', 'two', 'three'];
  const { url } = await owned(
    startMock((request, response) => {
      const { id, method } = request.json;
      if (method !== 'tools/list') return healthy(request, response);
      const tools = [{ ...tool, name: names.shift() }];
      sendJson(response, { jsonrpc: '2.0', id, result: { tools, nextCursor: names.length > 0 ? 'more' : undefined } });
    }),
  );
  const { stdout, stderr } = await runCli(['list', 'tools', '--json', '--', url]);
  expect([JSON.parse(stdout).tools.length, stderr]).toEqual([3, '']);
});

test('the page finds every fault in a trace of 60,000 calls, as check does', async () => {
  const calls = Array.from({ length: 60_000 }, (_, index) => [
    frame('client', { id: index + 4, method: 'tools/call', params: { name: 'find' } }),
    frame('server', {
      id: index + 4,
      result: { content: [{ type: 'text', text: 'x' }], isError: index % 1000 === 999 ? 0 : false },
    }),
  ]);
  const trace = writeTrace(traceText([...notesSession(), ...calls.flat()]));
  const page = await connectAsPage(await owned(startInspector(['open', trace])));
  const counts = (findings) => Object.fromEntries(findings.map(({ rule, count }) => [rule, count]));
  const expected = { 'invalid-result': 60, 'missing-description': 1 };
  expect(counts((await check([trace])).findings)).toEqual(expected);
  await expect
    .poll(async () => counts(await page.call('findings')), { timeout: 100_000, interval: 500 })
    .toEqual(expected);
  page.socket.close();
}, 240_000);
