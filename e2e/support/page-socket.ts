import { once } from 'node:events';
import WebSocket from 'ws';
import type { Inspector } from './cli.ts';

export const socketUrl = (origin: string) => `${origin.replace('http', 'ws')}/socket`;

/** Talks to the proxy as the page does, for tests that need no browser. */
export async function connectAsPage({ origin, token }: Pick<Inspector, 'origin' | 'token'>) {
  const socket = new WebSocket(socketUrl(origin), { origin });
  const waiting = new Map();
  let state = { sessions: [] };
  let lastId = 0;
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    state = message.state ?? state;
    waiting.get(message.id)?.(message);
  });
  await once(socket, 'open');
  socket.send(token);
  await once(socket, 'message');

  async function call(method: string, params = {}) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params: { session: state.sessions[0]?.id, ...params } }));
    const { result, error } = await new Promise((resolve) => waiting.set(id, resolve));
    if (error) throw new Error(error.english);
    return result;
  }

  return { socket, call, state: () => state, phase: () => state.sessions[0]?.overview.phase };
}
