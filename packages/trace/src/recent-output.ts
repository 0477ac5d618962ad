import { startOf } from '@mcp-inspect/json';
import type { Conversation } from './conversation.ts';
import type { TraceEvent } from './events.ts';
import type { EventStore } from './store.ts';

const MAX_EVENTS = 4096;
const MAX_TEXT = 10_000;

const stores = new WeakMap<Conversation, EventStore>();

/** Keeps the server's newest output from now on, for commands that have no trace file to read it from. */
export function recentOutput(conversation: Conversation): EventStore {
  const known = stores.get(conversation);
  if (known) return known;
  const events = new Array<TraceEvent | undefined>(MAX_EVENTS);
  conversation.observe((event, placements) => {
    if (event.type === 'stderr' || event.type === 'stdout') {
      // Copy it: a substring would keep the whole text in memory.
      const text = event.text.length > MAX_TEXT ? structuredClone(startOf(event.text, MAX_TEXT)) : undefined;
      events[event.seq % MAX_EVENTS] = text === undefined ? event : { ...event, text, base64: undefined };
    } else if (event.type === 'frame' && event.text.length <= MAX_TEXT) {
      if (placements[0]?.message.method === 'notifications/message') events[event.seq % MAX_EVENTS] = event;
    }
  });
  const store: EventStore = {
    get: (seq) => (events[seq % MAX_EVENTS]?.seq === seq ? events[seq % MAX_EVENTS] : undefined),
  };
  stores.set(conversation, store);
  return store;
}
