import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Seen {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingMessage['headers'];
  body: string;
  /** The body, if it is a JSON object. */
  json: { id?: unknown; method?: string; params?: Record<string, never> };
}

export type Handler = (request: Seen, response: ServerResponse) => unknown;

export async function listening(server: Server, scheme = 'http') {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const host = `127.0.0.1:${port}`;
  return { port, host, origin: `${scheme}://${host}`, stop: async () => server.close().closeAllConnections() };
}

export const startStream = (response: ServerResponse) =>
  response.writeHead(200, { 'Content-Type': 'text/event-stream' });

export const streamEvent = (message: object) => `data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`;

export const answering = (listener: RequestListener) => listening(createServer(listener));

/** A server in this process, on a free loopback port, that remembers what it was asked. */
export async function startMock(handle: Handler, tls?: { key: string; cert: string }) {
  const seen: Seen[] = [];
  const server = (tls ? createTlsServer(tls) : createServer()).on('request', async (incoming, response) => {
    const { pathname, searchParams } = new URL(incoming.url ?? '', 'http://localhost');
    const body = await text(incoming).catch(() => '');
    const json = body.startsWith('{') ? JSON.parse(body) : {};
    const request = {
      method: incoming.method ?? '',
      path: pathname,
      query: searchParams,
      headers: incoming.headers,
      body,
      json,
    };
    seen.push(request);
    await handle(request, response);
  });
  const { origin, ...rest } = await listening(server, tls ? 'https' : 'http');
  const calls = (method: string) => seen.filter(({ json }) => json.method === method);
  return { ...rest, origin, url: `${origin}/mcp`, server, seen, calls };
}

export function sendJson(response: ServerResponse, value: unknown, status = 200, headers = {}): void {
  response.writeHead(status, { 'Content-Type': 'application/json', ...headers }).end(JSON.stringify(value));
}

/** What a small 2025-11-25 server replies. Each tool answers with its own name. */
export function replyTo({ json: { id, method, params } }: Seen) {
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {}, prompts: {} },
      serverInfo: { name: 'notes', version: '1.0.0' },
    },
    'tools/list': { tools: ['read', 'write'].map((name) => ({ name, inputSchema: { type: 'object' } })) },
    'prompts/list': { prompts: [] },
    'tools/call': { content: [{ type: 'text', text: `${params?.name} done` }] },
  };
  const result = results[method ?? ''];
  return { jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'Method not found' } }) };
}

export const serveMcp: Handler = (request, response) => {
  if (request.method !== 'POST') response.writeHead(405).end();
  else if (request.json.id === undefined) response.writeHead(202).end();
  else sendJson(response, replyTo(request));
};

/** The same server over HTTP+SSE. */
export function olderTransport(): Handler {
  let stream: ServerResponse;
  return (request, response) => {
    if (request.method === 'GET') {
      stream = startStream(response);
      stream.write('event: endpoint\ndata: /messages\n\n');
    } else if (request.path === '/messages') {
      response.writeHead(202).end();
      if (request.json.id !== undefined) stream.write(`data: ${JSON.stringify(replyTo(request))}\n\n`);
    } else response.writeHead(405).end();
  };
}
