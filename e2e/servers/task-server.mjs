#!/usr/bin/env node
// A 2026-07-28 server whose tools all run as tasks, over stdio or, with --http, on a free port.
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const said = (words, more) => ({ status: 'completed', result: { content: [{ type: 'text', text: words }], ...more } });
const requestedSchema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
const question = { method: 'elicitation/create', params: { mode: 'form', message: '哪个城市？', requestedSchema } };

/** The state of each tool's task, given the answers so far. */
const STATES = {
  asks: ({ where }) =>
    where
      ? said(`${where.action}: ${where.content?.city}`)
      : { status: 'input_required', inputRequests: { where: question } },
  endless: () => ({ status: 'working', statusMessage: '正在索引' }),
  fails: () => ({ status: 'failed', error: { code: -32603, message: 'The disk is full' } }),
  fails_silently: () => ({ status: 'failed', statusMessage: 'The worker died' }),
  tool_error: () => said('No such city', { isError: true }),
  gives_up: () => ({ status: 'cancelled', statusMessage: 'An operator stopped it' }),
};

const tasks = new Map();
const now = new Date().toISOString();
const stamps = { createdAt: now, lastUpdatedAt: now, ttlMs: null, pollIntervalMs: 50 };
const cacheable = { ttlMs: 0, cacheScope: 'private' };
const capabilities = { tools: {}, extensions: { 'io.modelcontextprotocol/tasks': {} } };

const METHODS = {
  'server/discover': () => ({ ...cacheable, supportedVersions: ['2026-07-28'], capabilities }),
  'tools/list': () => ({
    ...cacheable,
    tools: Object.keys(STATES).map((name) => ({ name, inputSchema: { type: 'object' } })),
  }),
  'tools/call': ({ name }) => {
    const taskId = `任务-${tasks.size + 1}`;
    tasks.set(taskId, { name, answers: {}, polls: 0 });
    return { resultType: 'task', taskId, status: 'working', ...stamps };
  },
  'tasks/get': ({ taskId }, task) => {
    if (++task.polls === 15) console.error('polled 15 times');
    return { taskId, ...stamps, ...STATES[task.name](task.answers) };
  },
  'tasks/update': ({ inputResponses }, { answers }) => void Object.assign(answers, inputResponses),
  'tasks/cancel': ({ taskId }) => console.error(`cancelled ${taskId}`),
};

function answer(line) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return undefined;
  const result = { resultType: 'complete', ...METHODS[method](params, tasks.get(params.taskId)) };
  return JSON.stringify({ jsonrpc: '2.0', id, result });
}

if (process.argv[2] === '--http') {
  const server = createServer(async (request, response) => {
    response.writeHead(200, { 'content-type': 'application/json' }).end(answer(await text(request)));
  }).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
} else {
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = answer(line);
    if (reply) console.log(reply);
  }
}
