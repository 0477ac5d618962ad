import { connect } from 'node:net';

const CONNECT_TIMEOUT_MS = 2000;

/** Opens a connection and sends nothing, so the server logs no request. */
export function isListening({ hostname, port, protocol }: URL): Promise<boolean> {
  const address = { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port) || (protocol === 'https:' ? 443 : 80) };
  const socket = connect({ ...address, timeout: CONNECT_TIMEOUT_MS });
  return new Promise<boolean>((resolve) => {
    socket.on('connect', () => resolve(true));
    for (const event of ['error', 'timeout']) socket.on(event, () => resolve(false));
  }).finally(() => socket.destroy());
}
