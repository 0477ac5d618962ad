// A server on the TypeScript SDK with sessions in memory and the SDK's own Host guard. It serves /mcp and /sse.
import { randomUUID } from 'node:crypto';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';

const sessions = new Map();

async function connected(transport) {
  const server = new McpServer({ name: 'notes', version: '1.0.0' });
  server.registerTool('status', { description: 'Says whether the server is well.' }, () => ({
    content: [{ type: 'text', text: 'well' }],
  }));
  await server.connect(transport);
  return transport;
}

const app = createMcpExpressApp();
app.use((request, response, next) => (request.headers.origin ? response.status(403).end() : next()));
app.all('/mcp', async (request, response) => {
  const id = request.headers['mcp-session-id'];
  const onsessioninitialized = (started) => sessions.set(started, transport);
  const transport = id
    ? sessions.get(id)
    : await connected(new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, onsessioninitialized }));
  // The status of the SDK's own examples. The specification asks for 404.
  if (!transport)
    return response.status(400).json({
      jsonrpc: '2.0',
      error: { code: -32000, message: 'Bad Request: No valid session ID provided' },
      id: null,
    });
  await transport.handleRequest(request, response, request.body);
});
app.get('/sse', async (_, response) => {
  const transport = new SSEServerTransport('/messages', response);
  sessions.set(transport.sessionId, transport);
  await connected(transport);
});
app.post('/messages', async (request, response) => {
  const transport = sessions.get(request.query.sessionId);
  if (!transport) return response.status(404).send('Session not found');
  await transport.handlePostMessage(request, response, request.body);
});
const http = app.listen(0, '127.0.0.1', () => console.error(`running on http://127.0.0.1:${http.address().port} `));
