// Prints a banner, repeats and lines of each level during `talk`. `wait` never replies.
import { createInterface } from 'node:readline';

const LINES = [
  'INFO:shop:looking for the order',
  'DEBUG:shop:cache miss',
  ...Array(3).fill('WARNING:shop:retrying'),
  'ERROR:shop:no stock',
  'a plain line',
  '╭──────────╮',
  '│ Shop 1.0 │',
  '│    stdio │',
  '╰──────────╯',
];
const RESULTS = {
  initialize: {
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'shop', version: '1.0' },
  },
  'tools/list': { tools: ['talk', 'wait'].map((name) => ({ name, inputSchema: { type: 'object' } })) },
  'tools/call': { content: [] },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || params?.name === 'wait') continue;
  if (params?.name === 'talk') console.error(LINES.join('\n'));
  const reply = RESULTS[method]
    ? { result: RESULTS[method] }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
