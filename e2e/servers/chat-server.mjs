#!/usr/bin/env node
// Tools for a model to call: exact numbers, a hang, a question, results past the limits, and names that providers refuse.
import { createInterface } from 'node:readline';

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const said = (text, ...more) => ({ content: [{ type: 'text', text }, ...more] });
const tool = (name, more) => ({ name, description: `The ${name} tool.`, inputSchema: { type: 'object' }, ...more });
const image = { type: 'image', mimeType: 'image/png', data: 'AAAA' };

const tools = [
  tool('find_order', {
    description: 'Finds an order.',
    inputSchema: { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] },
  }),
  tool('count', { annotations: { readOnlyHint: true } }),
  tool('files.read'),
  tool('refresh_view', { _meta: { ui: { visibility: ['app'] } } }),
  tool('odd', { inputSchema: { $schema: 'urn:unknown', type: 'object' } }),
  ...['hang', 'confirm', 'report', 'fail', 'login', 'crash'].map((name) => tool(name)),
];

let answered;
const TOOLS = {
  // The digits are cut from the line, since JSON.parse would round them.
  find_order: (line) =>
    said(`Order ${/"id":([^,}]+)/.exec(line.slice(line.indexOf('"arguments"')))?.[1]} has shipped.`),
  count: () => ({ ...said('3'), structuredContent: { count: 3 } }),
  hang: () => new Promise(() => {}),
  async confirm() {
    const requestedSchema = { type: 'object', properties: {} };
    send({ id: 'q', method: 'elicitation/create', params: { message: 'Sure?', requestedSchema } });
    return said(await new Promise((resolve) => (answered = resolve)));
  },
  report: () =>
    said('x'.repeat(60_000), ...Array(9).fill(image), { type: 'audio', mimeType: 'audio/wav', data: 'AAAA' }),
  fail: () => ({ ...said('No such shop.'), isError: true }),
  login: () => said('{"password":"hunter2-hunter2"}'),
  crash: () => process.exit(3),
};

const METHODS = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {}, resources: {}, prompts: {} },
    serverInfo: { name: 'shop', version: '1.0.0' },
    instructions: 'Look orders up by their id.',
  }),
  'tools/list': () => ({ tools }),
  'tools/call': ({ name }, line) => TOOLS[name]?.(line) ?? said(`${name} ran.`),
  'resources/list': () => ({ resources: [{ uri: 'shop://terms', name: 'terms' }] }),
  'resources/read': ({ uri }) => uri === 'shop://terms' && { contents: [{ uri, text: 'No refunds.' }] },
  'prompts/list': () => ({ prompts: [{ name: 'greet', arguments: [{ name: 'who' }] }] }),
  'prompts/get': (params) => ({
    messages: [{ role: 'user', content: { type: 'text', text: `Greet ${params.arguments.who}.` } }],
  }),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params, result: answer } = JSON.parse(line);
  if (!method) return answered(answer.action);
  if (id === undefined) return;
  const result = await METHODS[method]?.(params, line);
  send(result ? { id, result } : { id, error: { code: METHODS[method] ? -32002 : -32601, message: 'Not found' } });
});
