#!/usr/bin/env node
// Answers each method as a JSON file says, over stdio or, with --http, over Streamable HTTP on a free port.
//
//   node scripted-server.mjs SCRIPT.json [--http]
//
// The script has `revision`, `capabilities`, `instructions`, `tools` and `methods`, all optional. An entry of `methods`
// has `result`, `error` or `silent`, and may have `before` (messages to send first), `beside` (more members of the
// reply), and the `status` and `headers` of an HTTP response. "*" stands for any other method.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const script = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const { revision = '2025-11-25', capabilities = { tools: {} }, instructions, tools = [] } = script;
const isModern = revision >= '2026-07-28';
const complete = isModern ? { resultType: 'complete', ttlMs: 0, cacheScope: 'private' } : {};
const serverInfo = { name: 'scripted', version: '1.0.0' };
const unknown = { error: { code: -32601, message: 'Method not found' } };

const methods = {
  'server/discover': isModern ? { result: { ...complete, supportedVersions: [revision], capabilities } } : unknown,
  initialize: { result: { protocolVersion: revision, capabilities, serverInfo, instructions } },
  ping: { result: {} },
  'tools/list': { result: { ...complete, tools } },
  '*': unknown,
  ...script.methods,
};

function answer(line) {
  const { id, method, params } = JSON.parse(line);
  const entry = methods[method] ?? (id !== undefined && method ? methods['*'] : {});
  const { before = [], result, error, beside, silent, status, headers } = entry;
  const replies = silent || !(result || error) ? [] : [{ id: id ?? null, result, error, ...beside }];
  const token = JSON.stringify(params?._meta?.progressToken ?? null);
  const frames = [...before, ...replies].map((each) => JSON.stringify({ jsonrpc: '2.0', ...each }));
  return { frames: frames.map((frame) => frame.replaceAll('"$token"', token)), status, headers };
}

if (process.argv[3] === '--http') {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { frames, status, headers } = answer(await text(request));
    response.writeHead(status ?? (frames.length > 0 ? 200 : 202), { 'content-type': 'application/json', ...headers });
    response.end(frames.at(-1));
  }).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
} else {
  for await (const line of createInterface({ input: process.stdin }))
    for (const frame of answer(line).frames) console.log(frame);
}
