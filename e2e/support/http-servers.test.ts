import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { startEverything } from './http-servers.ts';

test.each([
  ['http', StreamableHTTPClientTransport],
  ['sse', SSEClientTransport],
])('server-everything answers over %s, bound to loopback only', async (kind, Transport) => {
  const server = await startEverything(kind);
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close().finally(() => server.stop()));
  const url = new URL(server.url);
  expect(url.hostname).toBe('127.0.0.1');
  await client.connect(new Transport(url));
  expect((await client.listTools()).tools.map((tool) => tool.name)).toContain('echo');
});
