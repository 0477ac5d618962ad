// A server on the TypeScript SDK whose one tool reports how the host started or reached it. --http serves /mcp and /sse.
import { createServer } from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { z } from 'zod';

async function connected(transport) {
  const server = new McpServer({ name: 'notes', version: '1.0.0' });
  const tool = {
    description: 'Reports how this server was started.',
    inputSchema: { word: z.string() },
    annotations: { readOnlyHint: true },
  };
  server.registerTool('report', tool, ({ word }, { requestInfo }) => {
    const facts = requestInfo
      ? { word, header: requestInfo.headers['x-team'] }
      : { word, args: process.argv.slice(2), setting: process.env.NOTES_SETTING, cwd: process.cwd() };
    // Hosts wrap and escape a result, each in its own way. Hex comes through all of them unchanged.
    return { content: [{ type: 'text', text: `report-${Buffer.from(JSON.stringify(facts)).toString('hex')}` }] };
  });
  await server.connect(transport);
  return transport;
}

if (process.argv[2] === '--http') {
  const streams = new Map();
  const http = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const stream = streams.get(searchParams.get('sessionId'));
    if (pathname === '/mcp')
      await (await connected(new StreamableHTTPServerTransport({}))).handleRequest(request, response);
    else if (pathname === '/sse' && request.method === 'GET') {
      const transport = new SSEServerTransport('/messages', response);
      streams.set(transport.sessionId, transport);
      await connected(transport);
    } else if (stream) await stream.handlePostMessage(request, response);
    else response.writeHead(404).end();
  });
  http.listen(0, '127.0.0.1', () => console.error(`http://127.0.0.1:${http.address().port}`));
} else await connected(new StdioServerTransport());
