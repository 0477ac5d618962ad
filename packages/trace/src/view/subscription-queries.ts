import { clip, sliceAt, stringAt } from '@mcp-inspect/json';
import { headerValue } from '@mcp-inspect/protocol';
import { type ItemRef, type SubscriptionFacts, SubscriptionIndex } from './subscription-index.ts';
import type { TraceView } from './trace-view.ts';

const PAGE_SIZE = 50;
const MAX_LISTED = 100;
const MAX_DATA_LENGTH = 20_000;

/** Something that came on a subscription. */
export interface FeedItem extends Omit<ItemRef, 'path' | 'schema'> {
  key: string;
  row: number;
  eventId?: string;
  timestamp?: string;
  cursor?: string;
  /** Exact JSON, or only its start if `isCut`. */
  data?: string;
  isCut?: boolean;
  /** An index into the feed's `schemas`. */
  schema?: number;
  /** The signature of a webhook delivery, as it was sent. */
  signature?: string;
}

export interface Feed {
  /** Newest first. */
  items: FeedItem[];
  schemas: string[];
  /** How many older items the feed has. */
  older: number;
  /** How many still older ones are only in the log. */
  dropped: number;
}

const indexes = new WeakMap<TraceView, SubscriptionIndex>();

function indexOf(view: TraceView): SubscriptionIndex {
  const index = indexes.get(view) ?? new SubscriptionIndex(view);
  indexes.set(view, index);
  return index.advance();
}

/** The latest subscriptions, newest first, and any older ones that still run. */
export function eventSubscriptions(view: TraceView): SubscriptionFacts[] {
  const all = [...indexOf(view).all.values()].reverse().map(({ facts }) => ({ ...facts }));
  return all.filter(
    ({ isOwn, status }, at) => at < MAX_LISTED || (isOwn && status !== 'stopped' && status !== 'failed'),
  );
}

const itemKey = ({ seq, kind, path }: ItemRef) => `${seq} ${kind} ${path?.at(-1) ?? ''}`;

/** One page of a subscription's items. It starts at the item with the key `from`, or else at the newest. */
export function eventFeed(view: TraceView, { subscription, from }: { subscription: number; from?: string }): Feed {
  const { items: refs = [], dropped = 0 } = indexOf(view).all.get(subscription) ?? {};
  const end = (from === undefined ? 0 : refs.findLastIndex((ref) => itemKey(ref) === from) + 1) || refs.length;
  const older = Math.max(0, end - PAGE_SIZE);
  const schemas: string[] = [];
  const items = refs.slice(older, end).map((ref): FeedItem => {
    const { path, schema, ...rest } = ref;
    const { event, text } = view.entries.load({ seq: ref.seq });
    const occurrence = path && sliceAt(text, path);
    const data = sliceAt(occurrence, ['data']);
    const [eventId, timestamp, cursor] = ['eventId', 'timestamp', 'cursor'].map((name) => {
      const value = stringAt(occurrence, [name]);
      return value && clip(value);
    });
    if (schema !== undefined && !schemas.includes(schema)) schemas.push(schema);
    return {
      ...rest,
      key: itemKey(ref),
      row: view.conversation.rows.rowOf(ref.seq),
      eventId,
      timestamp,
      cursor,
      data: data?.slice(0, MAX_DATA_LENGTH),
      isCut: data !== undefined && data.length > MAX_DATA_LENGTH,
      schema: schema === undefined ? undefined : schemas.indexOf(schema),
      signature: event.type === 'webhook' ? headerValue(event.headers, 'webhook-signature') : undefined,
    };
  });
  return { items: items.reverse(), schemas, older, dropped };
}
