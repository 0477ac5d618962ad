// A healthy server on the official SDK, for the gate in docs/ci.md. Tests seed regressions in a copy of it.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const ORDERS = [
  { id: 1, customer: 'Ada', email: 'ada@example.com' },
  { id: 2, customer: "O'Brien", email: 'brien@example.com' },
  { id: 3, customer: '李雷', email: 'lei@example.com' },
];
const cart = { items: [] };

const reply = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value });
const cartSchema = { items: z.array(z.string()) };
const server = new McpServer({ name: 'shop', version: '1.0.0' }, { instructions: 'Ask before you empty the cart.' });

server.registerTool(
  'search_orders',
  {
    title: 'Search orders',
    description: "Finds orders by a part of the customer's name.",
    inputSchema: { customer: z.string(), limit: z.number().int().min(1).max(50).default(10) },
    annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
  },
  ({ customer, limit }) => {
    const found = ORDERS.filter((order) => order.customer.includes(customer));
    return reply({ orders: found.slice(0, limit).map(({ id, customer }) => ({ id, customer })) });
  },
);

server.registerTool(
  'add_to_cart',
  {
    title: 'Add to the cart',
    description: "Adds an item to this session's cart.",
    inputSchema: { item: z.string() },
    outputSchema: cartSchema,
    annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  },
  ({ item }) => {
    cart.items = [...cart.items, item];
    return reply({ items: cart.items });
  },
);

server.registerTool(
  'empty_cart',
  {
    title: 'Empty the cart',
    description: "Removes every item from this session's cart.",
    outputSchema: cartSchema,
    annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
  },
  () => {
    cart.items = [];
    return reply({ items: cart.items });
  },
);

await server.connect(new StdioServerTransport());
