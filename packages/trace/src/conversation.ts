import type { Message } from '@mcp-inspect/protocol';
import { AuthLog } from './auth-log.ts';
import { Catalog } from './catalog.ts';
import { CatalogHistory } from './changes/catalog-history.ts';
import { ConnectionState } from './connection.ts';
import { type Debugger, followDebugger } from './debugger.ts';
import type { TraceEvent } from './events.ts';
import type { Placement } from './log/exchanges.ts';
import { Timeline } from './log/timeline.ts';

/** Called after the conversation has processed the event. A frame comes with a placement for each message. */
export type Observer = (event: TraceEvent, placements: Placement[]) => void;

const EVENTS_METHOD = /^(notifications\/)?events\//;

/** All state that is derived from events, for a live session, a tapped host or an opened file. */
export class Conversation {
  private readonly timeline = new Timeline();
  private observers: Observer[] = [];
  readonly rows = this.timeline.rows;
  readonly apps = this.timeline.apps.views;
  readonly catalog = new Catalog();
  readonly connection = new ConnectionState();
  readonly auth = new AuthLog();
  readonly history: CatalogHistory = new CatalogHistory(this);
  /** Each `chat` event and the connection it fell in, so that the views of chats need not read the whole trace. */
  readonly chatEvents: { seq: number; connection: number }[] = [];
  /** The `seq` of each event that the views of the Events extension read. */
  readonly subscriptionEvents: number[] = [];
  /** Eval runs do not count. */
  hasChats = false;
  hasSubscriptions = false;
  /** The debugger of the process that runs now. */
  debugger?: Debugger;
  lastSeq = 0;
  lastT = 0;

  /** Returns a function that ends the observing. */
  observe(observer: Observer): () => void {
    this.observers.push(observer);
    return () => {
      this.observers = this.observers.filter((other) => other !== observer);
    };
  }

  private readonly isInEventsRow = ({ row }: { row: number }) => EVENTS_METHOD.test(this.rows.method(row) ?? '');

  private isAboutSubscriptions(event: TraceEvent, placements: Placement[]): boolean {
    if (event.type === 'frame') return placements.some(this.isInEventsRow);
    if (event.type === 'abandon') return this.isInEventsRow({ row: this.rows.rowOf(event.request) });
    return ['subscription-start', 'subscription-state', 'webhook', 'close'].includes(event.type);
  }

  add = (event: TraceEvent, messages?: Message[]): void => {
    this.lastSeq = event.seq;
    this.lastT = event.t;
    const placements = this.timeline.add(event, messages);
    this.connection.add(event, placements);
    this.auth.add(event);
    this.debugger = followDebugger(this.debugger, event);
    if (event.type === 'ready') this.catalog.dropUndeclared(this.connection.serverCapabilities);
    if (event.type === 'frame') for (const placement of placements) this.catalog.add(event, placement);
    if (event.type === 'chat') this.chatEvents.push({ seq: event.seq, connection: this.connection.count });
    if (event.type === 'chat' && event.step === 'ask' && event.purpose === 'chat') this.hasChats = true;
    if (this.isAboutSubscriptions(event, placements)) this.subscriptionEvents.push(event.seq);
    if (event.type === 'subscription-start') this.hasSubscriptions = true;
    this.history.add(event);
    for (const observer of this.observers) observer(event, placements);
  };
}
