import { startOf } from '@mcp-inspect/json';
import { headerValue } from '@mcp-inspect/protocol';
import type { EventOf, TraceEvent } from './events.ts';
import type { Placement } from './log/exchanges.ts';

const MAX_EXCHANGES = 30;
const MAX_BODY_LENGTH = 1000;
const NEW_SESSION_MS = 1000;
const UNKNOWN_SESSION = /(?:no valid|invalid|unknown) session|session (?:id )?not found|no transport found/i;

export interface HttpExchange {
  request: EventOf<'http-request'>;
  /** The MCP method that it carried. */
  method?: string;
  response?: EventOf<'http-response'>;
  /** The start of the response body. A JSON-RPC body is kept only if the HTTP status is an error. */
  body?: string;
  error?: EventOf<'http-error'>;
  /** The exchange that redirected to this one. */
  redirect?: HttpExchange;
}

const isRedirect = ({ response }: HttpExchange) =>
  response !== undefined && response.status >= 300 && headerValue(response.headers, 'location') !== undefined;

/** The latest HTTP requests of one connection, so that a diagnosis can name the one that failed. */
export class HttpHistory {
  /** The requests to the MCP server, except those that sign in or end the session. */
  readonly exchanges: HttpExchange[] = [];
  /** The GET of HTTP+SSE that announced where to send messages. */
  stream?: HttpExchange;
  /** The latest request for a token, if it was a refresh. */
  refresh?: HttpExchange;
  /** The latest failed request. Set only while no request after the handshake has succeeded. */
  failing?: HttpExchange;
  /** The latest 400 that says a new session is unknown. Other requests may still work, as with several replicas. */
  unknownSession?: HttpExchange;
  readyAt?: number;
  /** True if the session has had no answer yet, is under a second old, or was lost by the server during that time. */
  isNew = true;
  private sessionId?: string;
  private hasWorked = false;
  private readonly methods = new Map<number, string | undefined>();

  add(event: TraceEvent, placements: Placement[]): void {
    if (event.type === 'ready') this.readyAt = event.t;
    else if (event.type === 'http-request') this.addRequest(event);
    else if (event.type === 'http-response') this.addResponse(event);
    else if (event.type === 'http-error') Object.assign(this.find(event.request) ?? {}, { error: event });
    else if (event.type === 'http-body') {
      if (event.sseEvent === 'endpoint') this.stream = this.find(event.request);
      else if (!event.sseEvent) this.addBody(this.find(event.request), event.text);
    } else if (event.type === 'frame' && event.from === 'client') {
      this.methods.set(event.seq, placements[0]?.message.method);
      if (this.methods.size > MAX_EXCHANGES) this.methods.delete(this.methods.keys().next().value as number);
    } else if (event.type === 'frame' && event.http) {
      const exchange = this.find(event.http);
      if ((exchange?.response?.status ?? 0) >= 400) this.addBody(exchange, event.text);
    }
  }

  /** Whether the request has this connection's session id. A tapped host may send an old id from before a restart. */
  usesSession({ request }: HttpExchange): boolean {
    return this.sessionId !== undefined && headerValue(request.headers, 'mcp-session-id') === this.sessionId;
  }

  private find(seq: number): HttpExchange | undefined {
    return this.refresh?.request.seq === seq
      ? this.refresh
      : this.exchanges.findLast(({ request }) => request.seq === seq);
  }

  private addRequest(request: EventOf<'http-request'>): void {
    if (request.auth === 'token') this.refresh = request.text?.includes('=refresh_token') ? { request } : undefined;
    if (request.auth || request.method === 'DELETE') return;
    const earlier = this.exchanges.findLast((each) => each.request.frame === request.frame);
    // Keep only one step back. Otherwise repeated redirected GETs would form a chain that grows without limit.
    const redirect = earlier && isRedirect(earlier) ? { ...earlier, redirect: undefined } : undefined;
    this.exchanges.push({ request, method: this.methods.get(request.frame ?? 0), redirect });
    if (this.exchanges.length > MAX_EXCHANGES) this.exchanges.shift();
  }

  private addResponse(response: EventOf<'http-response'>): void {
    const exchange = this.find(response.request);
    if (exchange) exchange.response = response;
    if (response.status < 300) this.sessionId = headerValue(response.headers, 'mcp-session-id') ?? this.sessionId;
    if (this.readyAt === undefined) return;
    const isRequest = exchange?.method !== undefined && !exchange.method.startsWith('notifications/');
    if (isRequest && response.status < 300) Object.assign(this, { hasWorked: true, failing: undefined });
    else if (isRequest && response.status >= 400 && !this.hasWorked) this.failing = exchange;
    this.isNew = !this.hasWorked || this.unknownSession !== undefined || response.t - this.readyAt < NEW_SESSION_MS;
  }

  private addBody(exchange: HttpExchange | undefined, text: string): void {
    if (!exchange) return;
    // Copy it: a substring would keep the whole text in memory.
    exchange.body ??= structuredClone(startOf(text, MAX_BODY_LENGTH));
    const isRefused = exchange.response?.status === 400 && this.usesSession(exchange);
    if (this.isNew && exchange.method && isRefused && UNKNOWN_SESSION.test(exchange.body))
      this.unknownSession = exchange;
  }
}
