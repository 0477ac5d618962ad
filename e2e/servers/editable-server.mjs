// Tests copy this file and edit the copy, so it imports nothing from the checkout. With a port it serves HTTP.
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';

const properties = { name: { type: 'string' }, tone: { enum: ['warm', 'dry'] } };
const tools = [
  { name: 'greet', inputSchema: { type: 'object', properties, required: ['name'] } },
  { name: 'hang', inputSchema: { type: 'object' } },
];

function scribble() {
  for (const name of ['state.json', 'server.log', '.generated.mjs'])
    writeFileSync(new URL(name, import.meta.url), `"${process.hrtime.bigint()}"`);
}

const handlers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'editable', version: '1.0.0' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': ({ arguments: { name } }) => {
    scribble();
    return { content: [{ type: 'text', text: `Hello, ${name}` }] };
  },
};

function answer(text) {
  const { id, method, params } = JSON.parse(text);
  if (id === undefined || params?.name === 'hang') return undefined;
  const result = handlers[method]?.(params);
  return JSON.stringify({ jsonrpc: '2.0', id, result, error: result ? undefined : { code: -32601, message: method } });
}

scribble();
if (process.env.PORT) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const reply = answer(Buffer.concat(await request.toArray()));
    response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(reply);
  });
  server.listen(Number(process.env.PORT), '127.0.0.1', () => console.error(`Port ${server.address().port}.`));
} else {
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = answer(line);
    if (reply) console.log(reply);
  }
}
