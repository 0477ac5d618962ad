// A server on the TypeScript SDK whose tools fail on valid arguments.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const server = new McpServer({ name: 'throwing-server', version: '1.0.0' });
const customers = { Ada: { city: 'London' } };
const schema = { inputSchema: { name: z.string() } };
const text = (value) => ({ content: [{ type: 'text', text: value }] });

function cityOf(name) {
  return customers[name].city;
}

server.registerTool('logs', schema, ({ name }) => {
  console.error(`Looking for ${name} with the key ${process.env.SHOP_API_KEY}`);
  try {
    return text(cityOf(name));
  } catch (error) {
    console.error(error);
    throw error;
  }
});
server.registerTool('swallowed', schema, ({ name }) => text(cityOf(name)));
server.registerTool('handles', schema, ({ name }) => {
  try {
    return text(cityOf(name));
  } catch (error) {
    console.error(error);
    return { ...text('No customer has that name.'), isError: true };
  }
});
server.registerTool('crashes', schema, ({ name }) => new Promise(() => setTimeout(() => cityOf(name))));

await server.connect(new StdioServerTransport());
