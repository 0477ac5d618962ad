import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { MAX_FRAME_BYTES } from '@mcp-inspect/client';
import { errorText } from '@mcp-inspect/i18n';
import { translate } from '@mcp-inspect/i18n/translate';
import type { Changed, Inspector } from '@mcp-inspect/inspector';
import { type Guard, tokensMatch } from '@mcp-inspect/inspector';
import { type PageMessage, type ParamsOf, type ProxyMessage, WRONG_TOKEN } from '@mcp-inspect/inspector/contract';
import { asObject, parsePlain } from '@mcp-inspect/json';
import { type WebSocket, WebSocketServer } from 'ws';

const PUSH_INTERVAL_MS = 40;
const TOKEN_WAIT_MS = 10_000;

export interface PageSocketsOptions {
  guard: Guard;
  token: string;
  inspector: Inspector;
}

/**
 * The WebSockets of the open pages. The proxy pushes only the latest state, and a page requests everything else. So a
 * stalled tab has at most one state message queued, however many changes it misses.
 */
export class PageSockets {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  private readonly pages = new Map<WebSocket, { sending: boolean; needsPush: boolean }>();
  private timer?: NodeJS.Timeout;
  private urgent = false;

  constructor(private readonly options: PageSocketsOptions) {}

  upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    const refusal = this.options.guard.checkSocket(request.headers);
    if (refusal) {
      const body = translate(refusal);
      const headers = `Content-Type: text/plain; charset=utf-8\r\nContent-Length: ${Buffer.byteLength(body)}\r\nConnection: close`;
      socket.on('error', () => {}).end(`HTTP/1.1 403 Forbidden\r\n${headers}\r\n\r\n${body}`);
    } else {
      this.server.handleUpgrade(request, socket, head, (page) => this.authenticate(page));
    }
  };

  changed: Changed = (urgency) => {
    if (urgency && !this.urgent) {
      this.urgent = true;
      setImmediate(() => this.pushToAll());
    }
    this.timer ??= setTimeout(() => this.pushToAll(), PUSH_INTERVAL_MS);
  };

  get hasOpenPage(): boolean {
    return this.pages.size > 0;
  }

  close(): void {
    clearTimeout(this.timer);
    for (const page of this.server.clients) page.terminate();
  }

  /** Expects the token as the first message. A token in the URL could be written to logs. */
  private authenticate(page: WebSocket): void {
    const refuse = () => page.close(WRONG_TOKEN, 'The token check failed.');
    const deadline = setTimeout(refuse, TOKEN_WAIT_MS);
    page.on('error', () => page.terminate());
    page.on('close', () => {
      clearTimeout(deadline);
      if (this.pages.delete(page)) this.options.inspector.taps.pagesChanged(this.pages.size);
    });
    page.once('message', (token) => {
      clearTimeout(deadline);
      if (!tokensMatch(String(token), this.options.token)) return refuse();
      this.pages.set(page, { sending: false, needsPush: false });
      this.options.inspector.taps.pagesChanged(this.pages.size);
      page.on('message', (data) => void this.answer(page, asObject(parsePlain(String(data))) as PageMessage));
      this.push(page);
    });
  }

  private async answer(page: WebSocket, { id, method, params }: PageMessage): Promise<void> {
    try {
      const result = await this.options.inspector.run(method, params);
      if (method === 'saveDraft') {
        const { session, key, value } = params as ParamsOf<'saveDraft'>;
        for (const other of this.pages.keys()) if (other !== page) this.send(other, { draft: { session, key, value } });
      }
      // Send the state first, so that the page knows a new session before it gets the session's id.
      if (this.urgent) this.pushToAll();
      this.send(page, { id, result });
    } catch (error) {
      this.send(page, { id, error: errorText(error) });
    }
  }

  private send(page: WebSocket, message: ProxyMessage, onSent?: () => void): void {
    this.options.inspector.flush();
    page.send(JSON.stringify(message), onSent);
  }

  private pushToAll(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.urgent = false;
    for (const page of this.pages.keys()) this.push(page);
  }

  private push(page: WebSocket): void {
    const pushState = this.pages.get(page);
    if (!pushState) return;
    pushState.needsPush = pushState.sending;
    if (pushState.sending) return;
    pushState.sending = true;
    this.send(page, { state: this.options.inspector.state() }, () => {
      pushState.sending = false;
      if (pushState.needsPush) this.push(page);
    });
  }
}
