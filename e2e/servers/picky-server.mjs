#!/usr/bin/env node
// A working stdio server that is hard to open a connection with, in the way that its argument names.
import { createInterface } from 'node:readline';

const quirk = process.argv[2];
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const refusal = (code, message, data) => ({ error: { code, message, data } });
const unknownField = (name) => refusal(-32603, `Unrecognized field "${name}", not marked as ignorable`);
const modern = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
let probes = 0;

/** Each returns a reply, `null` for silence, or nothing for the usual reply. */
const QUIRKS = {
  'no-sampling-tools': ({ params }) => params.capabilities?.sampling?.tools && unknownField('tools'),
  'no-elicitation': ({ params }) => params.capabilities?.elicitation && unknownField('elicitation'),
  'refuses-and-exits'({ id, params }) {
    if (!params.capabilities?.tasks) return;
    send({ id, ...unknownField('tasks') });
    process.exit(1);
  },
  'always-refuses': ({ method }) => (method === 'initialize' ? refusal(-32603, 'Set API_KEY') : undefined),
  'exits-at-probe': () => (probes > 0 ? process.exit(1) : undefined),
  'exits-after-probe': ({ method }) => (probes > 0 && method === 'initialize' ? process.exit(1) : undefined),
  'initialize-first': () => (probes > 0 ? refusal(-32600, 'The first request must be initialize') : undefined),
  'deaf-after-probe': ({ method }) => (probes > 0 && method === 'initialize' ? null : undefined),
  'one-version': ({ method, params }) =>
    method === 'initialize' && params.protocolVersion !== '2025-03-26'
      ? refusal(-32602, 'Unsupported protocol version', { supported: ['2025-03-26'] })
      : undefined,
  'own-error-code': ({ method }) => (method === 'server/discover' ? refusal(-32021, 'Not ready') : undefined),
  'future-discovery': ({ method }) =>
    method === 'server/discover' ? { result: { ...modern, supportedVersions: ['2099-01-01'] } } : undefined,
  'slow-discovery'({ method }) {
    if (method === 'initialize') return refusal(-32601, 'Method not found');
    if (method === 'tools/list') return { result: { ...modern, tools: [] } };
    if (method !== 'server/discover') return;
    return probes === 1
      ? null
      : { result: { ...modern, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } } };
  },
};

function usualReply({ method, params }) {
  const protocolVersion = quirk === 'draft' ? '2024-10-07' : params.protocolVersion;
  if (method === 'initialize')
    return { result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'picky', version: '1' } } };
  if (method === 'tools/list') return { result: { tools: [] } };
  return method === 'ping' ? { result: {} } : refusal(-32601, 'Method not found');
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = { params: {}, ...JSON.parse(line) };
  if (request.id === undefined) continue;
  if (request.method === 'server/discover') probes++;
  const reply = QUIRKS[quirk]?.(request);
  if (reply !== null) send({ id: request.id, ...(reply ?? usualReply(request)) });
}
