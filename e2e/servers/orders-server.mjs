// A server for the gate of saved calls. Each word of FAULTS seeds one regression. With --http it serves sessions.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const has = (fault) => (process.env.FAULTS ?? '').split(' ').includes(fault);
const carts = new Map();
const cartOf = (session) => {
  const key = has('shared-cart') ? '' : session;
  return carts.get(key) ?? carts.set(key, []).get(key);
};
const data = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value });
const order = (_, at) => ({ id: `o_${at + 1}`, ...(has('email') && at === 1 && { email: 'li@example.com' }) });

const tools = {
  list_orders: ({ limit }) => data({ rows: Array.from({ length: has('no-limit') ? 50 : limit }, order) }),
  add_to_cart: ({ item }, session) => data({ count: cartOf(session).push(item) }),
  show_cart(_, session) {
    if (has('print') && cartOf(session).length === 0) console.log('The cart is empty.');
    return data({ items: cartOf(session) });
  },
  close_shop: () => process.exit(1),
};
const inputSchema = { type: 'object', properties: { limit: { type: 'integer' }, item: { type: 'string' } } };
const listed = Object.keys(tools).map((name) => ({ name, description: `Does ${name}.`, inputSchema }));
const serverInfo = { name: 'orders', version: '1' };
const methods = {
  initialize: () => ({ protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo }),
  ping: () => ({}),
  'tools/list': () => (has('no-list') ? undefined : { tools: listed }),
  'tools/call': ({ name, arguments: given = {} }, session) => tools[name](given, session),
};

function answer(line, session) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return undefined;
  const result = methods[method]?.(params, session);
  const reply = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  return JSON.stringify({ jsonrpc: '2.0', id, ...reply });
}

if (process.argv[2] === '--http') {
  let sessions = 0;
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const body = await text(request);
    if (body.includes('"initialize"') && ++sessions > 1 && has('one-client')) return response.writeHead(503).end();
    const session = request.headers['mcp-session-id'] ?? randomUUID();
    const reply = answer(body, session);
    const headers = {
      'content-type': 'application/json',
      ...(body.includes('"initialize"') && { 'mcp-session-id': session }),
    };
    response.writeHead(reply ? 200 : 202, headers).end(reply);
  }).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
} else {
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = answer(line, 'stdio');
    if (reply) console.log(reply);
  }
}
