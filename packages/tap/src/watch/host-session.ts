import { asObject, asString, isObject, objectText, type PlainObject, sliceAt } from '@mcp-inspect/json';
import { isModern, META, type Message, statedRevision } from '@mcp-inspect/protocol';
import { paramsOf } from './frames.ts';

export const isOpening = ({ method }: Message): boolean => method === 'initialize' || method === 'server/discover';

/** What the host has set up with the server, and takes to be still in force after a restart. */
export class HostSession {
  /** The result of the opening, as the host got it. */
  agreed?: PlainObject;
  hasSentInitialized = false;
  private initialize?: Message;
  /** The host's latest request of 2026-07-28 that shows which revision is in use. */
  private modernRequest?: Message;
  private logLevel?: Message;
  private readonly subscriptions = new Map<string | undefined, Message>();

  /** The `_meta` for a request of our own. There is none before 2026-07-28. */
  get meta(): string | undefined {
    if (this.initialize || !this.modernRequest) return undefined;
    const meta = sliceAt(this.modernRequest.text, ['params', '_meta']);
    const keys = [META.protocolVersion, META.clientInfo, META.clientCapabilities];
    return objectText(keys.map((key) => [key, sliceAt(meta, [key])] as const));
  }

  /** The request that opens a new server as the host opened the first. Absent if the host has not done so yet. */
  get opening(): { method: string; params?: string } | undefined {
    if (this.initialize) return { method: 'initialize', params: paramsOf(this.initialize) };
    return this.meta ? { method: 'server/discover', params: objectText({ _meta: this.meta }) } : undefined;
  }

  /** The requests that set the log level and subscribe to resources. */
  get settings(): Message[] {
    return [...(this.logLevel ? [this.logLevel] : []), ...this.subscriptions.values()];
  }

  addSent(message: Message): void {
    if (message.method === 'notifications/initialized') this.hasSentInitialized = true;
    // A `server/discover` counts only once it is answered, because the host may fall back to `initialize`.
    if (!isOpening(message) && isModern(statedRevision(message))) this.modernRequest = message;
    // This holds even if the server refuses it. `addReply` repeats it, for a subscription that was answered meanwhile.
    if (message.method === 'resources/unsubscribe') this.subscriptions.delete(asString(message.params.uri));
  }

  addReply(request: Message, { result }: Message): void {
    if (!isObject(result)) return;
    if (isOpening(request)) this.agreed = asObject(result);
    if (request.method === 'initialize') this.initialize = request;
    else if (request.method === 'server/discover') this.modernRequest = request;
    else if (request.method === 'logging/setLevel') this.logLevel = request;
    else if (request.method === 'resources/subscribe') this.subscriptions.set(asString(request.params.uri), request);
    else if (request.method === 'resources/unsubscribe') this.subscriptions.delete(asString(request.params.uri));
  }
}
