import { t, translate } from '@mcp-inspect/i18n/translate';
import type { ProxyMessage } from '@mcp-inspect/inspector/contract';
import { WRONG_TOKEN } from '@mcp-inspect/inspector/contract';
import { setBackend, useBackend } from './backend.ts';
import { receiveDraft } from './drafts.ts';
import { storePastedToken, TOKEN_KEY, takeToken } from './token.ts';

const RETRY_MS = 1000;

export class ConnectionLostError extends Error {
  constructor() {
    super(t('The page has lost its connection to mcp-inspect.'));
  }
}

const pendingCalls = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let lastId = 0;
let socket: WebSocket | undefined;

function send(method: string, params: unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new ConnectionLostError();
    pendingCalls.set(++lastId, { resolve, reject });
    socket.send(JSON.stringify({ id: lastId, method, params }));
  });
}

function receive(message: ProxyMessage): void {
  if ('state' in message) {
    useBackend.setState(({ socketStatus, socketOpenCount }) => ({
      app: message.state,
      socketStatus: 'open',
      socketOpenCount: socketStatus === 'open' ? socketOpenCount : socketOpenCount + 1,
    }));
  } else if ('draft' in message) {
    receiveDraft(message.draft);
  } else {
    const caller = pendingCalls.get(message.id);
    pendingCalls.delete(message.id);
    if (message.error === undefined) caller?.resolve(message.result);
    else caller?.reject(new Error(translate(message.error)));
  }
}

/** A browser hides why a socket was refused, so get the reason with an HTTP request. */
async function fetchRefusalReason(): Promise<string | undefined> {
  const response = await fetch('socket', { method: 'POST' }).catch(() => undefined);
  return response?.status === 403 ? response.text() : undefined;
}

async function handleClose({ code }: CloseEvent): Promise<void> {
  socket = undefined;
  for (const caller of pendingCalls.values()) caller.reject(new ConnectionLostError());
  pendingCalls.clear();
  if (code === WRONG_TOKEN) return useBackend.setState({ socketStatus: 'wrong-token' });
  const refusal = useBackend.getState().socketStatus === 'connecting' ? await fetchRefusalReason() : undefined;
  useBackend.setState({ socketStatus: refusal ? 'refused' : 'lost', refusal });
  if (!refusal) setTimeout(open, RETRY_MS);
}

function open(): void {
  const token = takeToken();
  if (socket) return;
  if (!token) {
    useBackend.setState({ socketStatus: 'no-token' });
    return;
  }
  const opening = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'));
  socket = opening;
  opening.onopen = () => opening.send(token);
  opening.onmessage = (event) => receive(JSON.parse(event.data));
  opening.onclose = handleClose;
}

/** Stores the token from a pasted link, and connects with that token. */
export function openLink(pasted: string): void {
  storePastedToken(pasted);
  open();
}

/** Connects to the proxy and stays connected. This does not start an MCP server. */
export function connectToProxy(): void {
  setBackend(send);
  addEventListener('hashchange', open);
  addEventListener('storage', ({ key }) => key === TOKEN_KEY && open());
  open();
}
