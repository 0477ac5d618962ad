import type { IncomingMessage } from 'node:http';
import { idKey, type Message } from '@mcp-inspect/protocol';
import type { OpenRequests } from '../open-requests.ts';

const MAX_SESSIONS = 10_000;

export interface HostSession {
  scope: number;
  /** Over HTTP+SSE: the path that the host posts to, and the stream that carries every reply. */
  sse?: { endpoint: string; send(text: string): void };
}

/** Gives each host that shares a tap its own scope, because different hosts use the same request ids. */
export class HostSessions {
  /** By `Mcp-Session-Id`, or by the endpoint of HTTP+SSE. */
  private readonly named = new Map<string, HostSession>();
  private lastScope = 0;

  constructor(private readonly requests: OpenRequests) {}

  /** Without a session (as in 2026-07-28), each request gets a new scope: the reply comes on the same connection. */
  find({ headers, url = '' }: IncomingMessage, message?: Message): HostSession {
    const id = headers['mcp-session-id']?.toString();
    const known = this.named.get(url) ?? (id === undefined ? undefined : this.named.get(id));
    if (known) return known;
    if (id !== undefined) return this.name(id, { scope: ++this.lastScope });
    return { scope: (message && this.scopeReferredTo(message)) ?? ++this.lastScope };
  }

  isEndpoint(path: string): boolean {
    return this.named.has(path);
  }

  name(name: string, session: HostSession): HostSession {
    this.named.set(name, session);
    if (this.named.size > MAX_SESSIONS) this.named.delete(this.named.keys().next().value as string);
    return session;
  }

  /** A cancellation, or a reply to the server, belongs with the request that it names. */
  private scopeReferredTo({ kind, id, method, params }: Message): number | undefined {
    const cancels = method === 'notifications/cancelled';
    if (!cancels && kind !== 'response') return undefined;
    const [requester, requestId] = cancels ? ['client', idKey(params.requestId)] : ['server', id];
    const sessionScopes = new Set<unknown>([...this.named.values()].map(({ scope }) => scope));
    return this.requests
      .all()
      .find(({ from, scope, message }) => from === requester && message.id === requestId && !sessionScopes.has(scope))
      ?.scope;
  }
}
