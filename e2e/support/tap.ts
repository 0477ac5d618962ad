import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Conversation } from '../../packages/trace/src/conversation.ts';
import { type CliOptions, startCli } from './cli.ts';
import { cliPath } from './paths.ts';
import { whenReady } from './process.ts';
import { readEvents } from './traced.ts';

export type Era = '2025-11-25' | '2026-07-28';

/** A host's config entry for a tapped server. */
export const tapEntry = (server: readonly string[], home: string, env = {}) => ({
  command: process.execPath,
  args: [cliPath, 'tap', '--', ...server],
  env: { MCP_INSPECT_HOME: home, ...env },
});

export async function startHttpTap(url: string, options: CliOptions & { flags?: string[] } = {}) {
  const running = startCli(['tap', '--listen', '0', ...(options.flags ?? []), '--', url], options);
  const [address] = await whenReady(running, 'stdout', /http:\S+(?=\n)/);
  return { ...running, url: address.replace('localhost', '127.0.0.1') };
}

/** A real SDK client of that era, connected to a URL or to a config entry. */
export async function connectHost(era: Era, to: string | ReturnType<typeof tapEntry>, capabilities = {}) {
  const info = { name: 'test-host', version: '1' };
  const url = typeof to === 'string' ? new URL(to) : undefined;
  const isModern = era === '2026-07-28';
  const client = isModern
    ? new Client(info, { capabilities, versionNegotiation: { mode: { pin: era } } })
    : new ClientV1(info, { capabilities });
  const [Stdio, Http] = isModern ? [StdioClientTransport, StreamableHTTPClientTransport] : [StdioV1, HttpV1];
  const Remote = url?.pathname === '/sse' ? SSEClientTransport : Http;
  await client.connect(url ? new Remote(url) : new Stdio({ ...to, stderr: 'ignore' }));
  return Object.assign(client, { stop: () => client.close() });
}

/** The longest trace in a state folder: a modern client starts a server once more, only to probe it. */
export function readTap(home: string) {
  const paths = readdirSync(join(home, 'traces'))
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(home, 'traces', name));
  const [path = ''] = paths.sort((a, b) => readEvents(b).length - readEvents(a).length);
  const events = readEvents(path);
  const conversation = new Conversation();
  for (const event of events) conversation.add(event);
  const { rows } = conversation;
  const calls = Array.from({ length: rows.count }, (_, index) => index + 1).filter(
    (row) => rows.method(row) === 'tools/call',
  );
  return { path, events, conversation, calls: calls.map((row) => `${rows.name(row)} ${rows.status(row)}`) };
}
