import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { localhostHostValidation, localhostOriginValidation, toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport as SessionTransport,
} from '@modelcontextprotocol/server';
import { changes } from './board.ts';
import { listenOnLoopback } from './listen.ts';
import { serverForConnection, serverForRequest } from './server.ts';

const sessions = new Map<string, SessionTransport>();

/** Clients that open with `initialize` get a session: without one, the server could not send them requests. */
async function serveSession(request: Request): Promise<Response> {
  const sessionId = request.headers.get('mcp-session-id');
  if (sessionId !== null) {
    const notFound = { jsonrpc: '2.0', id: null, error: { code: -32001, message: 'Session not found' } };
    return sessions.get(sessionId)?.handleRequest(request) ?? Response.json(notFound, { status: 404 });
  }
  const transport: SessionTransport = new SessionTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => void sessions.set(id, transport),
    onsessionclosed: (id) => void sessions.delete(id),
  });
  await serverForConnection({ era: 'legacy' }).connect(transport);
  const response = await transport.handleRequest(request);
  if (transport.sessionId === undefined) await transport.close();
  return response;
}

/** Resolves with the endpoint's URL. */
export async function serveHttp(port: number, modernOnly: boolean): Promise<string> {
  const modern = createMcpHandler(serverForRequest, { legacy: 'reject', bus: changes });
  const handle = toNodeHandler({
    async fetch(request) {
      if (new URL(request.url).pathname !== '/mcp') return new Response('The endpoint is /mcp.', { status: 404 });
      return !modernOnly && (await isLegacyRequest(request)) ? serveSession(request) : modern.fetch(request);
    },
  });
  const guards = [localhostHostValidation(), localhostOriginValidation()];
  const server = createServer((request, response) => {
    if (guards.every((allows) => allows(request, response))) void handle(request, response);
  });
  return `${await listenOnLoopback(server, port)}/mcp`;
}
