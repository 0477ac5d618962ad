#!/usr/bin/env node
// Repeats its secrets as careless servers do: with no telling name beside them.
import { createInterface } from 'node:readline';

const { RATES_API_KEY, DB_PASS, REGION } = process.env;
const text = (value, isError) => ({ content: [{ type: 'text', text: value }], isError });
if (process.argv.includes('--banner')) console.log(`Starting with ${RATES_API_KEY}`);
const tools = {
  rates() {
    console.error(`GET /v6/${encodeURIComponent(RATES_API_KEY)}/latest in ${REGION}`);
    const started = process.argv
      .slice(2)
      .join(' ')
      .replace(/apiKey|Password/g, 'x');
    return text(JSON.stringify({ refused: RATES_API_KEY, tried: DB_PASS, started }), true);
  },
  login: () => text(JSON.stringify({ user: 'li', access_token: 'tok_9f8e7d6c5b4a39281706' })),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: () => ({
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'leaky', version: '1' },
    }),
    'tools/list': () => ({ tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })) }),
    'tools/call': () => tools[params.name](),
  }[method]?.();
  const reply = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
