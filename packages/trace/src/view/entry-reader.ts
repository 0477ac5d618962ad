import { clip } from '@mcp-inspect/json/text';
import { type Message, readFrame } from '@mcp-inspect/protocol/message';
import type { TraceEvent } from '../events.ts';
import { describeEvent, describeMessage } from '../log/describe.ts';
import type { EntryRef } from '../log/row-table.ts';
import type { EventStore } from '../store.ts';

export interface LoadedEntry {
  event: TraceEvent;
  message?: Message;
  /** A message's or line's exact text; for other events, a description. */
  text: string;
}

/** Enough of an entry to list it. */
export interface EntrySummary extends EntryRef {
  t: number;
  type: TraceEvent['type'];
  from?: 'client' | 'server';
  kind?: Message['kind'];
  id?: string;
  method?: string;
  summary: string;
  /** Bytes on the wire. */
  size: number;
  probe?: true;
  fault?: string;
}

const LARGE_TEXT = 100_000;
const encoder = new TextEncoder();

function byteSize({ event, message, text }: LoadedEntry): number {
  if (!('text' in event)) return 0;
  const base64 = 'base64' in event && message?.member === undefined ? event.base64 : undefined;
  return base64 ? Math.floor((base64.replace(/=+$/, '').length * 3) / 4) : encoder.encode(text).length;
}

/** Reads entries back from the store, and remembers what would be slow to read twice. */
export class EntryReader {
  private readonly largeSummaries = new Map<string, EntrySummary>();
  private lastLarge?: { event: TraceEvent; messages: Message[] };

  constructor(private readonly store: EventStore) {}

  load({ seq, member }: EntryRef): LoadedEntry {
    const cached = this.lastLarge?.event.seq === seq ? this.lastLarge : undefined;
    const event = cached?.event ??
      this.store.get(seq) ?? { seq, t: 0, type: 'note', text: 'This event was not saved.' };
    const whole = describeEvent(event);
    const messages = cached?.messages ?? (event.type === 'frame' ? readFrame(event.text) : []);
    if (whole.length > LARGE_TEXT) this.lastLarge = { event, messages };
    const message = messages[member ?? 0];
    return { event, message, text: member === undefined ? whole : (message?.text ?? whole) };
  }

  summarize(ref: EntryRef): EntrySummary {
    const key = `${ref.seq}/${ref.member}`;
    const known = this.largeSummaries.get(key);
    if (known) return known;
    const entry = this.load(ref);
    const { event, message, text } = entry;
    const summary: EntrySummary = {
      ...ref,
      t: event.t,
      type: event.type,
      from: event.type === 'frame' ? event.from : undefined,
      kind: message?.kind,
      id: message?.id && clip(message.id),
      method: message?.method && clip(message.method),
      // A slice would keep the whole text alive.
      summary: structuredClone(clip(message ? describeMessage(message) : text)),
      size: byteSize(entry),
      probe: 'probe' in event ? event.probe : undefined,
      fault: message?.fault,
    };
    if (text.length > LARGE_TEXT) this.largeSummaries.set(key, summary);
    return summary;
  }
}
