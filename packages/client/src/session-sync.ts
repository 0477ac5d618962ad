import { setTimeout as delay } from 'node:timers/promises';
import { msg } from '@mcp-inspect/i18n';
import { asObject, parsePlain } from '@mcp-inspect/json';
import type { ClientSettings, Message } from '@mcp-inspect/protocol';
import {
  createFailure,
  isCoreList,
  isModern,
  isRunMethod,
  LIST_KINDS,
  type ListKind,
  listCapability,
} from '@mcp-inspect/protocol';
import { note } from '@mcp-inspect/trace';
import type { Call } from './call.ts';
import { LISTEN_ENDED } from './connection.ts';
import { declaredLists, fetchList } from './listing.ts';
import type { Session } from './session.ts';
import { SESSION_EXPIRED } from './transport.ts';

/** The pause before listing again. A server may announce a change after every list, which would cause a fast loop. */
const RELIST_PAUSE_MS = 250;
const CHANGING_LISTS = ['tools', 'prompts', 'resources', 'events'] as const;
const HEALTHY_STREAM_MS = 1000;
/** Limits resubscribing, in case the server ends every subscription at once. */
const MAX_QUICK_ENDINGS = 3;
/** Limits reconnecting, in case the server forgets every session. */
const MAX_RENEWALS = { count: 5, withinMs: 30_000 };

/** Keeps a long-lived session up to date: its lists, its resource subscriptions and its HTTP session. */
export class SessionSync {
  readonly subscriptions = new Set<string>();
  private readonly listing = new Map<ListKind, { stale: boolean }>();
  private listener?: Call;
  /** `subscriptions/listen` ended unexpectedly, as it does when a server without sessions restarts. */
  private needsNewListener = false;
  private quickEndings = 0;
  private renewedAt: number[] = [];

  constructor(private readonly session: Session) {
    session.onNotification = (notification) => this.handleNotification(notification);
    session.conversation.observe((event, placements) => {
      const isRunEvent = placements.some(({ request }) => isRunMethod(request?.message.method));
      if (isRunEvent && this.needsNewListener) queueMicrotask(() => this.needsNewListener && void this.start());
      if (event.type === 'close' && event.failure === SESSION_EXPIRED) queueMicrotask(() => void this.renew(event.t));
    });
  }

  /** Call it after each connection. Resolves when the lists are loaded. */
  async start(): Promise<void> {
    this.listener = undefined;
    this.needsNewListener = false;
    const listed = Promise.all(declaredLists(this.session).map((kind) => this.relist(kind)));
    if (isModern(this.session.revision)) this.listen();
    else for (const uri of this.subscriptions) this.sendSubscription(uri, true);
    await listed;
  }

  refresh(kind: ListKind): Promise<void> {
    if (!isCoreList(kind) && !declaredLists(this.session).includes(kind)) return Promise.resolve();
    return this.needsNewListener && this.session.isReady ? this.start() : this.relist(kind);
  }

  private async relist(kind: ListKind): Promise<void> {
    const running = this.listing.get(kind);
    if (running) {
      running.stale = true;
      return;
    }
    const state = { stale: true };
    this.listing.set(kind, state);
    while (state.stale && this.session.isReady) {
      state.stale = false;
      await fetchList(this.session, kind);
      if (state.stale) await new Promise((resolve) => setTimeout(resolve, RELIST_PAUSE_MS));
    }
    this.listing.delete(kind);
  }

  subscribe(uri: string, subscribed: boolean): void {
    if (subscribed) this.subscriptions.add(uri);
    else this.subscriptions.delete(uri);
    if (!this.session.isReady) return;
    if (isModern(this.session.revision)) this.listen();
    else this.sendSubscription(uri, subscribed);
  }

  configure(settings: ClientSettings): void {
    const { session } = this;
    const before = session.settings;
    session.settings = settings;
    if (!session.isReady || isModern(session.revision)) return;
    if (settings.logLevel !== before.logLevel) void session.sendLogLevel();
    const announcesRoots = asObject(
      asObject(parsePlain(session.conversation.connection.client.capabilities ?? '')).roots,
    ).listChanged;
    if (announcesRoots && JSON.stringify(settings.roots) !== JSON.stringify(before.roots)) {
      session.assertReady().notify('notifications/roots/list_changed');
    }
  }

  private async renew(now: number): Promise<void> {
    const { session } = this;
    this.renewedAt = [...this.renewedAt.filter((t) => now - t < MAX_RENEWALS.withinMs), now];
    const givesUp = this.renewedAt.length > MAX_RENEWALS.count;
    const text = givesUp
      ? msg(
          'http.sessions-keep-expiring',
          'The server forgets each session at once. If it runs as several workers, share the sessions between them or make the server stateless.',
        )
      : msg('http.new-session', 'Starting a new session, because the old one has expired.');
    session.recorder.record(note(text));
    if (!givesUp && !(await session.connect())) await this.start();
  }

  private sendSubscription(uri: string, subscribed: boolean): void {
    const method = subscribed ? 'resources/subscribe' : 'resources/unsubscribe';
    void this.session.call(method, JSON.stringify({ uri })).done.then(({ reply }) => {
      if (subscribed && reply?.error !== undefined) this.forgetRefused([uri]);
    });
  }

  private forgetRefused(uris: string[]): void {
    for (const uri of uris) this.subscriptions.delete(uri);
    this.session.recorder.record(
      note(msg('subscription.refused', 'The server refused the subscription to {uris}.', { uris })),
    );
  }

  /**
   * In 2026-07-28 one `subscriptions/listen` request covers all subscriptions, so any change to them needs a new
   * request.
   */
  private listen(): void {
    const { serverCapabilities } = this.session.conversation.connection;
    const changing = CHANGING_LISTS.filter((kind) => asObject(listCapability(serverCapabilities, kind)).listChanged);
    const notifications: Record<string, unknown> = Object.fromEntries(
      changing.map((name) => [`${name}ListChanged`, true]),
    );
    if (this.subscriptions.size > 0) notifications.resourceSubscriptions = [...this.subscriptions];
    const previous = this.listener;
    this.needsNewListener = false;
    const needsListener = Object.keys(notifications).length > 0;
    const forever = { timeoutMs: Number.POSITIVE_INFINITY };
    this.listener = needsListener
      ? this.session.call('subscriptions/listen', JSON.stringify({ notifications }), forever)
      : undefined;
    if (this.listener) void this.reopenIfDropped(this.listener);
    previous?.cancel(createFailure('cancelled', msg('subscription.changed', 'The subscriptions changed.')));
  }

  /**
   * Gateways close idle streams, so a stream that lasted a while is reopened. One that ended at once would fail
   * again, so it is reopened after the user's next call, and the lists are reloaded then.
   */
  private async reopenIfDropped(listener: Call): Promise<void> {
    const began = performance.now();
    const { failure, reply } = await listener.done;
    const wasLongLived = performance.now() - began > HEALTHY_STREAM_MS;
    if (failure === LISTEN_ENDED) return this.listenAgain(listener, wasLongLived);
    const wasDropped = failure?.kind === 'network' || (failure?.kind === 'http' && failure.status === 200);
    const isCurrent = this.listener === listener && this.session.isReady;
    if (!isCurrent || failure?.kind === 'cancelled') return;
    if (reply?.error !== undefined) {
      if (this.subscriptions.size === 0) return;
      this.forgetRefused([...this.subscriptions]);
      this.listen();
    } else if (wasDropped && wasLongLived) this.listen();
    else this.needsNewListener = true;
  }

  /** Subscribes again after a pause. It also reloads the lists, because a change during the pause would be missed. */
  private async listenAgain(ended: Call, wasLongLived: boolean): Promise<void> {
    this.quickEndings = wasLongLived ? 0 : this.quickEndings + 1;
    await delay(RELIST_PAUSE_MS, undefined, { ref: false });
    if (this.listener !== ended || !this.session.isReady) return;
    if (this.quickEndings < MAX_QUICK_ENDINGS) await this.start();
    else this.needsNewListener = true;
  }

  private handleNotification({ method }: Message): void {
    if (!method?.endsWith('/list_changed')) return;
    const declared = declaredLists(this.session);
    for (const kind of LIST_KINDS.filter((each) => isCoreList(each) || declared.includes(each))) {
      if (method === `notifications/${kind === 'templates' ? 'resources' : kind}/list_changed`) void this.relist(kind);
    }
  }
}
