import { isUtf8 } from 'node:buffer';
import { randomBytes } from 'node:crypto';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { headersOf, toContent } from '@mcp-inspect/client';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asString, isObject, type PlainObject, parsePlain } from '@mcp-inspect/json';
import { note, type Recorder, reasonFields } from '@mcp-inspect/trace';
import { listen } from '../loopback/listen.ts';
import { findSignatureProblem } from './webhook-signature.ts';

/** Servers are told to trust an exact origin, so the port should be the same each time. */
const FIRST_PORT = 5280;
const MAX_BODY_BYTES = 262_144;
const MAX_CONNECTIONS = 100;
const IDLE_MS = 10_000;
const PER_SECOND = { taken: 500, refusalsRecorded: 20 };

/** The receiving end of one subscription. */
export interface Hook {
  subscription: number;
  secret: string;
  /** The server's id for the subscription. Absent while a subscribe request waits for its reply. */
  serverId?: string;
  hasEnded?: boolean;
  onBody(body: PlainObject): void;
}

type Refusal = [status: number, reason: Translatable];

export const newHookPath = (): string => `/hooks/${randomBytes(12).toString('base64url')}`;

/** A tunnel may pass on the path of its public address. */
const hookPathOf = (url: string) => url.slice(Math.max(0, url.lastIndexOf('/hooks/')));

function findRefusal(request: IncomingMessage, hook: Hook, body: Buffer): Refusal | undefined {
  if (request.method !== 'POST') return [405, msg('webhook.not-post', 'A delivery must be a POST.')];
  if (body.length > MAX_BODY_BYTES)
    return [
      413,
      msg('webhook.too-large', 'The body is larger than 256 KiB. Send less, and let a tool fetch the rest.'),
    ];
  const headers = Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
  const problem = findSignatureProblem(hook.secret, headers, body);
  if (problem) return [401, problem];
  if (hook.hasEnded) return [410, msg('webhook.ended', 'The subscription has ended.')];
  const id = headers['x-mcp-subscription-id'];
  if (!id || (hook.serverId ?? id) !== id) {
    const reason = msg(
      'webhook.wrong-id',
      'The header X-MCP-Subscription-Id must hold the id that events/subscribe returned.',
    );
    return [400, reason];
  }
  if (!isUtf8(body))
    return [
      400,
      msg('webhook.not-utf8', 'The body is not UTF-8. In Python, send `json.dumps(event).encode("utf-8")`.'),
    ];
  return isObject(parsePlain(body.toString()))
    ? undefined
    : [400, msg('webhook.not-json', 'The body is not a JSON object.')];
}

/** Takes webhook deliveries on loopback, and records each of them. It serves nothing else. */
export class WebhookReceiver {
  readonly hooks = new Map<string, Hook>();
  private second = { start: 0, taken: 0, refused: 0 };
  private lastDropNote = Number.NEGATIVE_INFINITY;
  private isClosed = false;

  private constructor(
    private readonly recorder: Recorder,
    private readonly server: Server,
    readonly port: number,
  ) {
    server.maxConnections = MAX_CONNECTIONS;
    server.timeout = IDLE_MS;
    server.on('request', (request, response) => this.read(request, response));
    server.on('drop', () => this.noteDrop());
  }

  static async open(recorder: Recorder, port: number | undefined): Promise<WebhookReceiver> {
    const bound = await listen({ host: '127.0.0.1', port, from: FIRST_PORT }, '“Receiver port”');
    return new WebhookReceiver(recorder, bound.servers[0] as Server, bound.port);
  }

  close(): void {
    this.isClosed = true;
    this.server.close();
    this.server.closeAllConnections();
  }

  private noteDrop(): void {
    if (performance.now() - this.lastDropNote < 1000) return;
    this.lastDropNote = performance.now();
    const text = msg(
      'webhook.many-connections',
      'The webhook receiver has {limit} open connections, so it closed further ones unread. Send fewer deliveries at once.',
      { limit: MAX_CONNECTIONS },
    );
    this.recorder.record(note(text));
  }

  private read(request: IncomingMessage, response: ServerResponse): void {
    const chunks: Buffer[] = [];
    let size = 0;
    const answer = () => response.headersSent || this.isClosed || this.answer(request, response, Buffer.concat(chunks));
    request.on('data', (chunk: Buffer) => {
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BODY_BYTES) answer();
    });
    request.on('end', answer);
  }

  private judge(request: IncomingMessage, hook: Hook | undefined, body: Buffer): Refusal | undefined {
    const now = performance.now();
    if (now - this.second.start >= 1000) this.second = { start: now, taken: 0, refused: 0 };
    if (!hook)
      return [404, msg('webhook.unknown-path', 'No subscription has this path. Post to delivery.url unchanged.')];
    const refusal = findRefusal(request, hook, body);
    if (refusal || ++this.second.taken <= PER_SECOND.taken) return refusal;
    return [
      429,
      msg('webhook.too-many', 'More than {limit} deliveries came in one second.', { limit: PER_SECOND.taken }),
    ];
  }

  private answer(request: IncomingMessage, response: ServerResponse, body: Buffer): void {
    const { method = '', url = '' } = request;
    const hook = this.hooks.get(hookPathOf(url));
    const [status, reason] = this.judge(request, hook, body) ?? [200];
    const limit = PER_SECOND.refusalsRecorded;
    if (!reason || ++this.second.refused <= limit) {
      const [headers, content] = [headersOf(request), toContent(body.subarray(0, MAX_BODY_BYTES))];
      const subscription = hook?.subscription;
      this.recorder.record({
        type: 'webhook',
        subscription,
        method,
        url,
        headers,
        ...content,
        status,
        ...reasonFields(reason),
      });
    } else if (this.second.refused === limit + 1) {
      const text = msg(
        'webhook.many-refused',
        'More than {limit} deliveries were refused in one second. The rest of them are not recorded.',
        { limit },
      );
      this.recorder.record(note(text));
    }
    if (reason) {
      response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(reason.english);
      return;
    }
    const value = parsePlain(body.toString()) as PlainObject;
    const challenge = value.type === 'verification' ? asString(value.challenge) : undefined;
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify({ challenge }));
    hook?.onBody(value);
  }
}
