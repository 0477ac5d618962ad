import { declaredLists, type Session } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import { compact, isObject, parsePlain } from '@mcp-inspect/json';
import { Subscription, type SubscriptionRequest } from './subscription.ts';
import { newHookPath, WebhookReceiver } from './webhook-receiver.ts';

const MAX_RUNNING = 20;
const MAX_RECEIVERS = 5;

export interface SubscribeOptions extends Omit<SubscriptionRequest, 'url'> {
  /** Of a webhook: the receiver's port, and an address that forwards to it. */
  port?: number;
  publicUrl?: string;
}

function baseOf(publicUrl: string): string {
  const url = URL.canParse(publicUrl) ? new URL(publicUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.username || url.password)
    throw new UserError(msg('events.bad-public-url', 'Write the public address as https://host or https://host/path.'));
  return url.href.replace(/\/$/, '');
}

/** A session's subscriptions to events, and the receivers of its webhooks. */
export class EventSubscriptions {
  private readonly running = new Map<string, Subscription>();
  private readonly receivers: WebhookReceiver[] = [];
  private starting: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(private readonly client: Session) {}

  /** Resolves with the subscription's id. If the same one is running, no second one is started. */
  subscribe(options: SubscribeOptions): Promise<number> {
    const started = this.starting.then(() => this.start(options));
    this.starting = started.catch(() => {});
    return started;
  }

  async stop(id: number): Promise<void> {
    await [...this.running.values()].find((each) => each.id === id)?.stop();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.starting;
    await Promise.all([...this.running.values()].map((each) => each.stop()));
    for (const receiver of this.receivers) receiver.close();
  }

  private async start({ port, publicUrl, ...request }: SubscribeOptions): Promise<number> {
    const { client, running } = this;
    client.assertReady();
    if (this.isClosed || !declaredLists(client).includes('events'))
      throw new UserError(msg('events.not-offered', 'The server does not declare the Events extension.'));
    if (!isObject(parsePlain(request.arguments)))
      throw new UserError(msg('events.bad-arguments', 'The arguments must be a JSON object.'));
    for (const [key, each] of running) if (each.hasEnded) running.delete(key);
    const args = compact(request.arguments);
    const key = JSON.stringify([request.name, request.mode, args, request.cursor, port, publicUrl]);
    const same = running.get(key);
    if (same) return same.id;
    if (running.size >= MAX_RUNNING)
      throw new UserError(
        msg('events.too-many', '{limit} subscriptions are running. Stop one first.', { limit: MAX_RUNNING }),
      );

    const base = publicUrl && baseOf(publicUrl);
    const receiver = request.mode === 'webhook' ? await this.receiverOn(port) : undefined;
    const path = newHookPath();
    const url = receiver && (base || `http://127.0.0.1:${receiver.port}`) + path;
    const subscription = new Subscription(client, { ...request, arguments: args, url });
    receiver?.hooks.set(path, subscription.hook);
    running.set(key, subscription);
    void subscription.run();
    return subscription.id;
  }

  /** A receiver stays open until the session closes, so that its port stays the same and late deliveries are seen. */
  private async receiverOn(port: number | undefined): Promise<WebhookReceiver> {
    const open = this.receivers.find((each) => each.port === (port ?? each.port));
    if (open) return open;
    if (this.receivers.length >= MAX_RECEIVERS) {
      const ports = this.receivers.map((each) => each.port).join(', ');
      throw new UserError(
        msg('events.too-many-ports', 'No more ports can be opened. Use one of these: {ports}.', { ports }),
      );
    }
    const receiver = await WebhookReceiver.open(this.client.recorder, port);
    this.receivers.push(receiver);
    return receiver;
  }
}
