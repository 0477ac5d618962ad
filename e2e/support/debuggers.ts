// Clients for real debuggers. Each attaches only to a port that the test gave to its own server.
import { on, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import WebSocket from 'ws';
import { folderWith } from './folders.ts';
import { inRepo } from './paths.ts';

export const PAUSED_SERVER = inRepo('e2e/servers/paused-server.mjs');
const TOOL_TIMEOUT_MS = 1000;

/** Options for a server whose config file gives a tool one second, so that no test waits for the default minute. */
export function withShortTimeout([command, ...args]: readonly string[], env = {}): string[] {
  const config = JSON.stringify({ mcpServers: { debugged: { command, args, env, timeout: TOOL_TIMEOUT_MS } } });
  return ['--config', join(folderWith({ 'servers.json': config }), 'servers.json'), '--server', 'debugged'];
}

/** Longer than that timeout, and than the silence after which a handshake tries `initialize`. */
export const stayPaused = () => sleep(2.5 * TOOL_TIMEOUT_MS);

/** Counts from 1. */
export const lineWith = (file: string, code: string) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .findIndex((line) => line.includes(code)) + 1;

/** What Node prints once it listens on this port. */
export const listeningOn = (port: number) => new RegExp(`ws://127\\.0\\.0\\.1:${port}/[\\da-f-]{36}`);

/** Speaks Node's inspector protocol to a server started with `--inspect-brk`, and lets it run to a line of `add`. */
export async function attachToNode(url: string) {
  const socket = new WebSocket(url);
  const messages = on(socket, 'message');
  await once(socket, 'open');
  let lastId = 0;
  const send = (method: string, params = {}) => socket.send(JSON.stringify({ id: ++lastId, method, params }));
  async function paused() {
    for (;;) {
      const { method, params } = JSON.parse(String((await messages.next()).value[0]));
      if (method === 'Debugger.paused') return params.callFrames[0].functionName;
    }
  }
  const lineNumber = lineWith(PAUSED_SERVER, 'const sum') - 1;
  send('Debugger.enable');
  send('Debugger.setBreakpointByUrl', { url: pathToFileURL(PAUSED_SERVER).href, lineNumber });
  send('Runtime.runIfWaitingForDebugger');
  await paused();
  return { paused, resume: () => send('Debugger.resume'), detach: () => socket.close() };
}

/** Speaks the Debug Adapter Protocol to debugpy. It rejects until debugpy listens. */
export async function attachToDebugpy(port: number) {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  // debugpy resets the connection when its process ends.
  socket.on('error', () => {});
  const chunks = socket[Symbol.asyncIterator]();
  let buffer = Buffer.alloc(0);
  let seq = 0;

  function send(command: string, given = {}) {
    const body = JSON.stringify({ seq: ++seq, type: 'request', command, arguments: given });
    socket.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  /** The body of the next event or response with this name. */
  async function next(name: string) {
    for (;;) {
      const [head, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(buffer.toString('latin1')) ?? [];
      if (!head || buffer.length < head.length + Number(length)) {
        buffer = Buffer.concat([buffer, (await chunks.next()).value]);
        continue;
      }
      const message = JSON.parse(buffer.subarray(head.length, head.length + Number(length)).toString());
      buffer = buffer.subarray(head.length + Number(length));
      if ((message.event ?? message.command) === name) return message.body;
    }
  }

  return {
    async run(path: string, lines: number[]) {
      send('initialize', { adapterID: 'debugpy', linesStartAt1: true, pathFormat: 'path' });
      await next('initialize');
      send('attach', { connect: { host: '127.0.0.1', port } });
      await next('initialized');
      send('setBreakpoints', { source: { path }, breakpoints: lines.map((line) => ({ line })) });
      await next('setBreakpoints');
      send('configurationDone');
    },
    async paused() {
      const { threadId } = await next('stopped');
      send('stackTrace', { threadId });
      const [{ name }] = (await next('stackTrace')).stackFrames;
      return { name, resume: () => send('continue', { threadId }) };
    },
    detach: () => socket.destroy(),
  };
}
