// The stateful server of SKILL.md, on the official SDK. Tests edit a copy, in a folder that links to node_modules.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const server = new McpServer({ name: 'cart', version: '1.0.0' });
const cart = [];
const said = (text) => ({ content: [{ type: 'text', text }] });

server.registerTool(
  'cart_add',
  {
    description: 'Puts an item in the cart.',
    inputSchema: { item: z.string().min(1), count: z.number().int().min(1).max(99) },
    annotations: { destructiveHint: false },
  },
  ({ item, count }) => {
    cart.push({ item, count });
    return said(`Added ${count} of ${item}.`);
  },
);

server.registerTool('cart_show', { description: 'Lists the cart.' }, () =>
  said(cart.map(({ item, count }) => `${count} x ${item}`).join(', ') || 'The cart is empty.'),
);

server.registerTool('cart_checkout', { description: 'Orders the cart.' }, async () => {
  const { content } = await server.server.elicitInput({
    message: 'Order now?',
    requestedSchema: { type: 'object', properties: { confirm: { type: 'boolean' } }, required: ['confirm'] },
  });
  return said(content?.confirm ? `Ordered ${cart.splice(0).length} lines.` : 'Not ordered.');
});

await server.connect(new StdioServerTransport());
