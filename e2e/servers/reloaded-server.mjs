// A server on the official SDK, in both eras, that tests edit behind `tap --watch`. It declares no changes to its lists,
// and asks hosts to cache them for an hour.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const text = (words) => ({ content: [{ type: 'text', text: words }] });
const NOTE = 'note://today';

function build() {
  const server = new McpServer(
    { name: 'reloaded', version: '1.0.0' },
    {
      capabilities: { tools: { listChanged: false }, prompts: { listChanged: false }, resources: { subscribe: true } },
      cacheHints: { 'tools/list': { ttlMs: 3_600_000, cacheScope: 'private' } },
    },
  );
  const described = { description: 'A tool for tests of the edit loop.' };
  server.registerTool('greet', described, () => text('Hello'));
  server.registerTool('hang', described, () => new Promise(() => console.error('hanging')));
  server.registerTool('touch', described, async () => {
    await server.server.sendResourceUpdated({ uri: NOTE });
    return text('Touched');
  });
  // More tools
  server.registerPrompt('plan', described, () => ({ messages: [] }));
  server.registerResource('today', NOTE, described, () => ({ contents: [{ uri: NOTE, text: 'Rest' }] }));
  for (const method of ['resources/subscribe', 'resources/unsubscribe'])
    server.server.setRequestHandler(method, () => ({}));
  return server;
}

serveStdio(build, { legacy: 'serve' });
