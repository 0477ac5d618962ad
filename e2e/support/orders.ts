import { folderWith } from './folders.ts';
import { startProcess } from './index.ts';
import { inRepo } from './paths.ts';

export const ORDERS = [process.execPath, inRepo('e2e/servers/orders-server.mjs')];

export const toolCall = (name: string, tool: string, given = {}, rest = {}) => ({
  name,
  method: 'tools/call',
  params: { name: tool, arguments: given },
  ...rest,
});

export const CART_CALLS = [
  toolCall('adds tea', 'add_to_cart', { item: 'tea' }),
  toolCall('keeps carts apart', 'show_cart', {}, { session: 'second', expect: { notContains: 'tea' } }),
];

export const folderWithCalls = (calls: object[]) =>
  folderWith({ 'mcp-inspect.json': JSON.stringify({ version: 1, calls }, null, 2) });

export async function startOrders(faults = '') {
  const server = startProcess([...ORDERS, '--http'], { env: { FAULTS: faults } });
  const [, url] = await server.waitFor('stdout', /^(http:\/\/127\.0\.0\.1:\d+\/mcp)\r?\n/);
  return { ...server, url };
}
