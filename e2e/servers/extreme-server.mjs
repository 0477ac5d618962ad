#!/usr/bin/env node
// A stdio server (initialize era) whose answers pass every limit. With --deep-list, its catalog does too,
// and with --endless-list it has no last page.
import { once } from 'node:events';
import { createInterface } from 'node:readline';

const DEPTH = 100_000;
const deepArray = '['.repeat(DEPTH) + ']'.repeat(DEPTH);
const deepSchema = `${'{"type":"object","properties":{"a":'.repeat(DEPTH / 2)}{}${'}}'.repeat(DEPTH / 2)}`;
const isDeepList = process.argv.includes('--deep-list');

const reply = (id, result) => console.log(`{"jsonrpc":"2.0","id":${id},"result":${result}}`);
const text = (words) => `"content":[{"type":"text","text":${JSON.stringify(words)}}]`;

const tools = {
  ok: (id) => reply(id, `{${text('done')}}`),
  deep_result: (id) => reply(id, `{${text('deep done')},"structuredContent":{"a":${deepArray}}}`),
  deep_text: (id) => reply(id, `{${text(deepArray)}}`),
  deep_error: (id) =>
    console.log(`{"jsonrpc":"2.0","id":${id},"error":{"code":1,"message":"deep","data":${deepArray}}}`),
  deep_noise(id) {
    console.log(deepArray);
    console.log(
      `{"jsonrpc":"2.0","method":"notifications/message","params":{"level":${deepArray},"data":${deepArray}}}`,
    );
    console.log(`{"jsonrpc":"2.0","id":${deepArray},"method":"ping"}`);
    reply(id, `{${text('noise done')}}`);
  },
  async endless_line() {
    process.stdout.write('the line starts ');
    for (const chunk = 'x'.repeat(1 << 20); ; ) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  },
};

const listed = Object.keys(tools).map((name) => {
  const output = name === 'deep_result' ? ',"outputSchema":{"type":"object"}' : '';
  return `{"name":"${name}","inputSchema":{"type":"object"}${output}}`;
});
if (isDeepList) listed.push(`{"name":"deep_schema","inputSchema":${deepSchema},"outputSchema":${deepSchema}}`);
const supported = isDeepList ? `,"data":{"supported":[${deepArray},{"toString":1}]}` : '';
const capabilities = `{"tools":{}${isDeepList ? `,"experimental":{"a":{"a":${deepArray}}}` : ''}}`;

process.stdout.on('error', () => process.exit());
createInterface({ input: process.stdin })
  .on('close', () => process.exit())
  .on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (typeof id !== 'number' || !method) return;
    if (method === 'initialize')
      reply(
        id,
        `{"protocolVersion":"2025-11-25","capabilities":${capabilities},"serverInfo":{"name":"extreme","version":"1"}}`,
      );
    else if (method === 'tools/list' && process.argv.includes('--endless-list'))
      reply(id, `{"tools":[{"name":"tool_${id}","inputSchema":{"type":"object"}}],"nextCursor":"${id}"}`);
    else if (method === 'tools/list') reply(id, `{"tools":[${listed}]}`);
    else if (method === 'tools/call') (tools[params.name] ?? tools.deep_result)(id);
    else console.log(`{"jsonrpc":"2.0","id":${id},"error":{"code":-32601,"message":"Method not found"${supported}}}`);
  });
