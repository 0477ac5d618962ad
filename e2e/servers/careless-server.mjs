// A stdio server whose tools share one schema, and each treat bad arguments in another way.
// With a file as its argument, it starts only while that file does not exist, and makes it.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fail, reply, text } from './faulty/wire.mjs';

const inputSchema = {
  type: 'object',
  properties: { count: { type: 'integer', minimum: 0, maximum: 9 } },
  required: ['count'],
};
const outputSchemas = { misreports: { type: 'object', properties: { count: { type: 'string' } } } };
const isValid = ({ count }) => Number.isInteger(count) && count >= 0 && count <= 9;
const refuse = (id, why) => reply(id, { ...text(why), isError: true });
const careful = (id, args) => (isValid(args) ? reply(id, text('counted')) : refuse(id, 'count must be from 0 to 9'));
const atZero = (misbehave) => (id, args) => (args.count === 0 ? misbehave(id) : careful(id, args));

const tools = {
  careful,
  trusting: (id) => reply(id, text('counted')),
  vague: (id, args) => (isValid(args) ? careful(id, args) : fail(id, -32603, 'Internal error')),
  misreports: (id, args) => (isValid(args) ? reply(id, { content: [], structuredContent: args }) : careful(id, args)),
  garbles: atZero((id) => reply(id, { content: [{ type: 'text', txt: 'x' }] })),
  blocks: atZero(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)),
  crashes: atZero(() => {
    console.error('fatal: division by zero');
    process.exit(3);
  }),
  dies_after: atZero((id) => {
    reply(id, text('counted'));
    process.exit(3);
  }),
};

if (process.argv[2]) writeFileSync(process.argv[2], '', { flag: 'wx' });
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const serverInfo = { name: 'careless-server', version: '1.0.0' };
  const listed = Object.keys(tools).map((name) => ({ name, inputSchema, outputSchema: outputSchemas[name] }));
  if (method === 'initialize') reply(id, { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo });
  else if (method === 'tools/list') reply(id, { tools: listed });
  else if (method === 'tools/call') tools[params.name](id, params.arguments);
  else if (method === 'ping') reply(id, {});
  else fail(id, -32601, `Method not found: ${method}`);
}
