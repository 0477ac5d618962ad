#!/usr/bin/env node
// Ordinary tools that are awkward for a page: questions in a row, text that resembles Markdown, a list that grows.
// It speaks the revision given as its first argument, over stdio, and prints each call on stderr.
import { createInterface } from 'node:readline';

const revision = process.argv[2] ?? '2025-11-25';
const isModern = revision >= '2026-07-28';
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const said = (...texts) => ({ content: texts.map((text) => ({ type: 'text', text })) });
const requestedSchema = { type: 'object', properties: { why: { type: 'string' } } };
const form = (message) => ({ method: 'elicitation/create', params: { mode: 'form', message, requestedSchema } });
const picture = { role: 'user', content: { type: 'image', mimeType: 'image/png', data: 'A'.repeat(400_000) } };

const QUESTIONS = {
  ask: [form('Why?')],
  twice: [form('Make a backup?'), form('Delete the database?')],
  describe: [{ method: 'sampling/createMessage', params: { messages: [picture], maxTokens: 9 } }],
};
const TOOLS = {
  pay: ({ note }) => said(`paid ${note}`),
  refund: ({ note }) => said(`refunded ${note}`),
  missing: () => ({ ...said('Not found in C:\\data\\orders'), isError: true }),
  code: () => said('# area\nreturn 2*3*4'),
  notes: () => said('x'.repeat(199_900), `# Notes\n${'word '.repeat(300)}the end`),
  grow() {
    tools.unshift(describeTool('a_wipe'));
    send({ method: 'notifications/tools/list_changed' });
    return said('grown');
  },
  crash: () => process.exit(3),
};

function describeTool(name) {
  const properties = { note: { type: 'string', description: 'Any text' } };
  return { name, description: `The ${name} tool of this server.`, inputSchema: { type: 'object', properties } };
}
const tools = [...Object.keys({ ...TOOLS, ...QUESTIONS }), 'code'].map(describeTool);

const waiting = new Map();
let lastId = 0;
function askClient(question) {
  send({ id: `q${++lastId}`, ...question });
  return new Promise((resolve) => waiting.set(`q${lastId}`, resolve));
}

async function callTool({ name, arguments: args = {}, inputResponses, requestState = '[]' }) {
  console.error(`called ${name} ${args.note}`);
  // Not listed. It never answers.
  if (name === 'hang') return new Promise(() => {});
  if (TOOLS[name]) return TOOLS[name](args);
  const answers = [...JSON.parse(requestState), ...Object.values(inputResponses ?? {})];
  for (const question of QUESTIONS[name].slice(answers.length)) {
    if (isModern)
      return { resultType: 'input_required', inputRequests: { question }, requestState: JSON.stringify(answers) };
    answers.push(await askClient(question));
    if (answers.at(-1)?.action === 'cancel') return said('The question was cancelled.');
  }
  return said(`answers: ${answers.map((answer) => answer?.action).join(', ')}`);
}

const capabilities = { tools: {}, logging: {} };
const serverInfo = { name: 'everyday-server', version: '1.0.0' };
const cacheable = isModern ? { ttlMs: 0, cacheScope: 'private' } : {};
const METHODS = {
  ...(isModern
    ? { 'server/discover': () => ({ ...cacheable, supportedVersions: [revision], capabilities }) }
    : { initialize: () => ({ protocolVersion: revision, capabilities, serverInfo }) }),
  'logging/setLevel': () => ({}),
  'tools/list': () => ({ ...cacheable, tools }),
  'tools/call': callTool,
};

async function take({ id, method, params, result }) {
  if (!method) waiting.get(id)?.(result);
  else if (id === undefined) return;
  else if (!METHODS[method]) send({ id, error: { code: -32601, message: 'Method not found' } });
  else send({ id, result: { ...(isModern && { resultType: 'complete' }), ...(await METHODS[method](params)) } });
}

createInterface({ input: process.stdin }).on('line', (line) => take(JSON.parse(line)));
