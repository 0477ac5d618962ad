// A server to debug, in either era. `add` has a line to break on, and `hold` answers when `release` is called.
import { createInterface } from 'node:readline';

const [modern, legacy] = ['2026-07-28', '2025-11-25'];
const eras = process.argv.includes('--both')
  ? [modern, legacy]
  : process.argv.includes('--modern')
    ? [modern]
    : [legacy];
const capabilities = { tools: {} };
const complete = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
const text = (value) => ({ result: { ...complete, content: [{ type: 'text', text: String(value) }] } });
const unknown = { error: { code: -32601, message: 'Method not found' } };
const inputSchema = { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } } };
const held = [];

const tools = {
  add({ a, b }) {
    const sum = a + b;
    return text(sum);
  },
  hold: () => new Promise((resolve) => held.push(() => resolve(text('released')))),
  release: () => text(held.splice(0).map((end) => end()).length),
  async listen({ port }) {
    (await import('node:inspector')).open(port, '127.0.0.1');
    return text('listening');
  },
};

const methods = {
  'server/discover': () =>
    eras.includes(modern) ? { result: { ...complete, supportedVersions: eras, capabilities } } : unknown,
  initialize: () =>
    eras.includes(legacy)
      ? { result: { protocolVersion: legacy, capabilities, serverInfo: { name: 'paused', version: '1' } } }
      : unknown,
  ping: () => ({ result: {} }),
  'tools/list': () => ({
    result: { ...complete, tools: Object.keys(tools).map((name) => ({ name, inputSchema })) },
  }),
  'tools/call': ({ name, arguments: given }) => tools[name](given),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined)
    console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(await (methods[method]?.(params) ?? unknown)) }));
});
