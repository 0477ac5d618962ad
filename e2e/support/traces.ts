import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from './paths.ts';

export const header = (target: object = { command: 'node', args: ['notes.js'], env: {} }, version = 1) => ({
  format: 'mcp-inspect-trace',
  version,
  startedAt: '2026-03-01T10:00:00.000Z',
  target,
});

export const frame = (from: string, message: object) => ({
  type: 'frame',
  from,
  text: JSON.stringify({ jsonrpc: '2.0', ...message }),
});

/** A session with the server `notes`, in which its tool `find` is called with `args` and answers `text`. */
export const notesSession = (text = 'two notes', args: object = { query: '中文' }) => [
  { type: 'connect', transport: 'stdio' },
  frame('client', { id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {} } }),
  frame('server', {
    id: 1,
    result: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } },
  }),
  { type: 'ready', revision: '2025-11-25' },
  frame('client', { id: 2, method: 'tools/list' }),
  frame('server', {
    id: 2,
    result: { tools: [{ name: 'find', inputSchema: { type: 'object', properties: { query: { type: 'string' } } } }] },
  }),
  frame('client', { id: 3, method: 'tools/call', params: { name: 'find', arguments: args } }),
  frame('server', { id: 3, result: { content: [{ type: 'text', text }] } }),
];

export const traceText = (events: object[] = notesSession(), first: object = header()) =>
  [first, ...events.map((event, index) => ({ seq: index + 1, t: index, ...event }))]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join('');

export function writeTrace(text = traceText(), path = join(tempDir(), 'notes.jsonl')): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}
