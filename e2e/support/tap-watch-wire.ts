// A host and a server that are played line by line, on both sides of `tap --watch`.
import { expect, onTestFinished } from 'vitest';
import { startCli } from './index.ts';
import { watchedServer } from './tap-watch.ts';
import { soon } from './vitest.ts';

/** `say` writes its text to stdout, `heard` returns all that this process has read, and `run` runs code. */
export const SERVER = `
import { createInterface } from 'node:readline';
const heard = [];
const results = {
  initialize: () => ({ protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } }),
  'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities: { tools: {} } }),
  'tools/list': ({ cursor }) => (cursor ? { tools: [{ name: 'second' }] } : { tools: [{ name: 'first' }], nextCursor: String(process.pid) }),
  'prompts/list': () => ({ prompts: [{ name: 'plan' }] }),
  'logging/setLevel': () => ({}),
  'resources/subscribe': () => ({}),
  'resources/unsubscribe': () => ({}),
  heard: () => ({ heard, version: 'one' }),
  say: ({ text }) => (console.log(text), {}),
  run: ({ code }) => (eval(code), {}),
};
for await (const line of createInterface({ input: process.stdin })) {
  heard.push(line);
  const { id, method, params = {} } = JSON.parse(line);
  if (id === undefined || !method) continue;
  const result = results[method]?.(params);
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result, error: result ? undefined : { code: -32601, message: method } }));
}`;
export const INITIALIZE = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'host', version: '1' },
};
export const MODERN = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};
export const STREAM = 'io.modelcontextprotocol/subscriptionId';

export function startHost(source = SERVER, env = {}) {
  const { entry, home, save } = watchedServer(source);
  const tap = startCli(entry.args.slice(1), { home, env });
  onTestFinished(() => tap.stop());
  const received = () =>
    (tap.output.stdout.match(/^\{.*\n/gm) ?? []).map((line) => JSON.parse(line.replace('NaN', 'null')));
  const send = (message) => tap.process.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const first = (matches) => soon(() => received().find(matches) ?? expect.unreachable(tap.output.stdout));
  let lastId = 0;
  function ask(method, params) {
    const id = `host ${++lastId}`;
    send({ id, method, params });
    return first((message) => message.id === id);
  }
  async function open() {
    const reply = await ask('initialize', INITIALIZE);
    send({ method: 'notifications/initialized' });
    return reply;
  }
  async function restart(...edits) {
    const restarts = () => tap.output.stderr.split('Restarting.').length;
    const before = restarts();
    save(...edits);
    await soon(() => expect(restarts()).toBeGreaterThan(before));
  }
  const heard = async () => (await ask('heard')).result.heard.map((line) => JSON.parse(line));
  const notified = () => received().filter(({ method, id }) => method && id === undefined);
  return { tap, home, send, ask, open, restart, heard, first, received, notified };
}
