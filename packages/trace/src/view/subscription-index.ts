import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import {
  asNumber,
  asObject,
  asString,
  clip,
  compact,
  itemsOf,
  type JsonPath,
  type PlainObject,
  parsePlain,
  sliceAt,
  stringAt,
} from '@mcp-inspect/json';
import {
  type DeliveryMode,
  deliveryModeOf,
  failureText,
  idKey,
  META,
  type Message,
  occurrencesIn,
  readFrame,
  streamStepOf,
} from '@mcp-inspect/protocol';
import { type EventOf, eventText, reasonOf, type TraceEvent } from '../events.ts';
import type { TraceView } from './trace-view.ts';

/** Older items stay in the log. */
const MAX_ITEMS = 10_000;

export interface SubscriptionFacts {
  /** The `seq` of its first event. */
  id: number;
  name: string;
  mode: DeliveryMode;
  arguments: string;
  /** False for one that a tapped host or a request written by hand began. */
  isOwn: boolean;
  /** `seen`: someone else polls or renews it, so whether it goes on is not known. */
  status: 'starting' | 'active' | 'waiting' | 'stopped' | 'failed' | 'seen';
  note?: Translatable;
  url?: string;
  /** Null if the event type has no replay. */
  cursor?: string | null;
  events: number;
  heartbeats: number;
  lastHeartbeatT?: number;
  heartbeatMs?: number;
  polls: number;
  nextPollMs?: number;
  refreshBefore?: string;
  /** Exact JSON. */
  deliveryStatus?: string;
}

export interface ItemRef {
  seq: number;
  t: number;
  kind: 'event' | 'gap' | 'error' | 'terminated' | 'verification' | 'refused' | 'interrupted';
  /** Of an event: where it is in the frame or the body. */
  path?: JsonPath;
  /** The payload schema that was listed when the event came. */
  schema?: string;
  isRepeat?: boolean;
  note?: Translatable;
}

export interface Tracked {
  facts: SubscriptionFacts;
  items: ItemRef[];
  /** How many items were too old to keep. */
  dropped: number;
  eventIds: Set<string>;
}

const errorNote = (error: unknown) => {
  const { code, message } = asObject(error);
  return verbatim(clip(`${asNumber(code) ?? ''} ${asString(message) ?? ''}`.trim()));
};

/** The subscriptions of the Events extension in a trace. It reads only the events that are new since the last time. */
export class SubscriptionIndex {
  readonly all = new Map<number, Tracked>();
  private read = 0;
  private readonly byRow = new Map<number, Tracked>();
  private readonly byStream = new Map<string, Tracked>();
  private readonly others = new Map<string, Tracked>();
  private readonly schemas = new Map<string | undefined, string | undefined>();

  constructor(private readonly view: TraceView) {}

  advance(): this {
    const { subscriptionEvents } = this.view.conversation;
    for (; this.read < subscriptionEvents.length; this.read++) {
      const event = this.view.store.get(subscriptionEvents[this.read] ?? 0);
      if (event) this.add(event);
    }
    return this;
  }

  private add(event: TraceEvent): void {
    if (event.type === 'subscription-start') {
      const { name, mode, url } = event;
      this.track(event.seq, { name, mode, url, arguments: event.arguments, isOwn: true });
    } else if (event.type === 'subscription-state') {
      const tracked = this.all.get(event.subscription);
      if (!tracked) return;
      Object.assign(tracked.facts, { status: event.step, note: eventText(event) });
      if (event.step === 'waiting') this.push(tracked, event, { kind: 'interrupted', note: eventText(event) });
    } else if (event.type === 'webhook') this.addDelivery(event);
    else if (event.type === 'abandon') {
      const tracked = this.byRow.get(this.view.conversation.rows.rowOf(event.request));
      if (tracked) this.endStreamOfOther(tracked, failureText(event.failure));
    } else if (event.type === 'frame') for (const message of readFrame(event.text)) this.addMessage(event, message);
    else {
      for (const tracked of this.byStream.values()) this.endStreamOfOther(tracked);
      this.byStream.clear();
    }
  }

  private track(id: number, given: Pick<SubscriptionFacts, 'name' | 'mode' | 'arguments' | 'isOwn' | 'url'>): Tracked {
    const facts: SubscriptionFacts = { id, ...given, status: 'starting', events: 0, heartbeats: 0, polls: 0 };
    const tracked = { facts, items: [], dropped: 0, eventIds: new Set<string>() };
    this.all.set(id, tracked);
    return tracked;
  }

  private push(tracked: Tracked, { seq, t }: TraceEvent, item: Omit<ItemRef, 'seq' | 't'>): void {
    if (tracked.items.push({ seq, t, ...item }) <= MAX_ITEMS) return;
    tracked.items.shift();
    tracked.dropped++;
  }

  private endStreamOfOther({ facts }: Tracked, note?: Translatable): void {
    if (!facts.isOwn && facts.mode === 'push' && facts.status !== 'failed')
      Object.assign(facts, { status: 'stopped', note: note ?? facts.note });
  }

  private addMessage(frame: EventOf<'frame'>, message: Message): void {
    const { rows } = this.view.conversation;
    const row = rows.rowOf(frame.seq);
    const step = streamStepOf(message);
    const tracked = this.byRow.get(row);
    if (message.kind === 'request') this.addRequest(frame, message, row);
    else if (step) {
      const stream = this.byStream.get(`${frame.scope} ${idKey(asObject(message.params._meta)[META.subscriptionId])}`);
      if (stream) this.addStreamStep(stream, frame, step, message.params);
    } else if (rows.method(row) === 'events/list') {
      for (const type of itemsOf(sliceAt(message.text, ['result', 'events'])))
        this.schemas.set(stringAt(type, ['name']), sliceAt(type, ['payloadSchema']));
    } else if (tracked && message.kind === 'response') this.addReply(tracked, frame, message, row);
    else if (tracked) this.endStreamOfOther(tracked);
  }

  private addRequest(frame: EventOf<'frame'>, message: Message, row: number): void {
    const mode = deliveryModeOf(message.method);
    if (!mode) return;
    const name = clip(asString(message.params.name) ?? '');
    const args = compact(sliceAt(message.text, ['params', 'arguments']) ?? '{}');
    const url = asString(asObject(message.params.delivery).url);
    // Polls and renewals of one subscription have no id in common, but each stream is a subscription of its own.
    const key = JSON.stringify([frame.scope, mode, name, args, url, mode === 'push' && frame.seq]);
    let tracked = this.all.get(frame.subscription ?? 0) ?? this.others.get(key);
    if (!tracked) {
      tracked = this.track(frame.seq, { name, mode, url, arguments: args, isOwn: false });
      this.others.set(key, tracked);
    }
    this.byRow.set(row, tracked);
    if (mode === 'push') this.byStream.set(`${frame.scope} ${message.id}`, tracked);
  }

  private addReply(tracked: Tracked, frame: EventOf<'frame'>, message: Message, row: number): void {
    const { facts } = tracked;
    const result = asObject(message.result);
    this.byRow.delete(row);
    if (message.error !== undefined) {
      this.push(tracked, frame, { kind: 'error', note: errorNote(message.error) });
      if (!facts.isOwn) Object.assign(facts, { status: 'failed', note: errorNote(message.error) });
    } else if (facts.mode === 'push') this.endStreamOfOther(tracked);
    else {
      this.confirm(tracked, frame, result);
      for (const [value, path] of occurrencesIn(message, this.view.conversation.rows.method(row)))
        this.addOccurrence(tracked, frame, asObject(value), path);
      if (facts.mode === 'poll')
        Object.assign(facts, { polls: facts.polls + 1, nextPollMs: asNumber(result.nextPollMs) });
      facts.refreshBefore = asString(result.refreshBefore);
      facts.deliveryStatus = sliceAt(message.text, ['result', 'deliveryStatus']);
    }
  }

  private confirm(tracked: Tracked, event: TraceEvent, { cursor, truncated }: PlainObject): void {
    const { facts } = tracked;
    const hasEnded = facts.isOwn && (facts.status === 'stopped' || facts.status === 'failed');
    if (!hasEnded)
      Object.assign(facts, { status: facts.isOwn || facts.mode === 'push' ? 'active' : 'seen', note: undefined });
    facts.cursor = asString(cursor) ?? null;
    if (truncated === true) this.push(tracked, event, { kind: 'gap' });
  }

  private addStreamStep(tracked: Tracked, frame: EventOf<'frame'>, step: string, params: PlainObject): void {
    const { facts } = tracked;
    if (step === 'error' || step === 'terminated') {
      this.push(tracked, frame, { kind: step, note: errorNote(params.error) });
      if (step === 'terminated' && !facts.isOwn)
        Object.assign(facts, { status: 'failed', note: errorNote(params.error) });
      return;
    }
    facts.cursor = asString(params.cursor) ?? null;
    if (step === 'event') this.addOccurrence(tracked, frame, params, ['params']);
    else if (step === 'heartbeat') Object.assign(facts, { heartbeats: facts.heartbeats + 1, lastHeartbeatT: frame.t });
    else {
      this.confirm(tracked, frame, params);
      facts.heartbeatMs = asNumber(params.heartbeatMs);
    }
  }

  private addOccurrence(tracked: Tracked, event: TraceEvent, { eventId }: PlainObject, path: JsonPath): void {
    const { facts, eventIds } = tracked;
    const id = asString(eventId);
    const isRepeat = id !== undefined && eventIds.has(id);
    if (id !== undefined) eventIds.add(id);
    if (eventIds.size > MAX_ITEMS) eventIds.delete(eventIds.values().next().value ?? '');
    facts.events++;
    this.push(tracked, event, { kind: 'event', path, isRepeat, schema: this.schemas.get(facts.name) });
  }

  private addDelivery(event: EventOf<'webhook'>): void {
    const tracked = this.all.get(event.subscription ?? 0);
    if (!tracked) return;
    if (event.status !== 200) {
      this.push(tracked, event, { kind: 'refused', note: reasonOf(event) });
      return;
    }
    const body = asObject(parsePlain(event.text));
    if (body.type === undefined || body.type === 'gap') tracked.facts.cursor = asString(body.cursor) ?? null;
    if (body.type === undefined) this.addOccurrence(tracked, event, body, []);
    else if (body.type === 'gap' || body.type === 'verification') this.push(tracked, event, { kind: body.type });
    else if (body.type === 'terminated') this.push(tracked, event, { kind: body.type, note: errorNote(body.error) });
    else {
      const note = msg('events.unknown-envelope', 'The body has a `type` that the specification does not define.');
      this.push(tracked, event, { kind: 'error', note });
    }
  }
}
