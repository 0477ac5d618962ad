// A server with ids of several kinds. Tests copy it and edit the copy, so it imports nothing from the checkout.
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const greeting = existsSync('greeting.md') ? readFileSync('greeting.md', 'utf8') : '';
const notes = new Set();
const counts = { project: 0, task: Number(process.env.TASKS ?? 0) };
const data = (structuredContent) => ({ result: { content: [], structuredContent } });
const refusal = (text) => ({ result: { content: [{ type: 'text', text }], isError: true } });
const found = (isFound) => (isFound ? data({ found: true }) : refusal('There is no such id.'));

const tools = {
  greet: () => data({ greeting }),
  hang: () => new Promise(() => {}),
  add_note: () => data({ result: [...notes.add(crypto.randomUUID())].at(-1) }),
  get_note: ({ id }) => found(notes.has(id)),
  create_project: () => data({ id: ++counts.project }),
  create_task: ({ project_id }) => (project_id === counts.project ? data({ id: ++counts.task }) : found(false)),
  get_project: ({ id }) => found(id === counts.project),
  get_user: ({ user_id }) => found(user_id === 1),
  has_file: ({ path }) => found(path.startsWith(process.cwd()) && existsSync(path)),
  refuse: ({ reply }) => reply,
};
const inputSchema = { type: 'object', properties: { count: { type: 'integer' } } };
const handlers = {
  initialize: () => ({
    result: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 'store', version: '1' } },
  }),
  'tools/list': () => ({ result: { tools: Object.keys(tools).map((name) => ({ name, inputSchema })) } }),
  'tools/call': ({ name, arguments: given = {} }) => tools[name](given),
};

console.error('Loaded.');
while (existsSync('.hold')) await sleep(20);
createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  const reply = (await handlers[method]?.(params)) ?? { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
});
