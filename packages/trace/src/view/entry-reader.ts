import { msg, type Translatable, VERBATIM, verbatim } from '@mcp-inspect/i18n';
import { asNumber, asObject, clip } from '@mcp-inspect/json';
import { type Message, readFrame } from '@mcp-inspect/protocol';
import { note, reasonOf, type TraceEvent } from '../events.ts';
import { readBridgeMessage } from '../log/app-rows.ts';
import { describeEvent, describeMessage } from '../log/describe.ts';
import { summarizeModelRequest } from '../log/model-rows.ts';
import type { EntryRef } from '../log/row-table.ts';
import type { EventStore } from '../store.ts';

export interface LoadedEntry {
  event: TraceEvent;
  message?: Message;
  /** A message's or line's exact text; for other events, the description in English. */
  text: string;
  description: Translatable;
}

/** Enough of an entry to list it. */
export interface EntrySummary extends EntryRef {
  t: number;
  type: TraceEvent['type'];
  from?: 'client' | 'server';
  kind?: Message['kind'];
  id?: string;
  method?: string;
  summary: Translatable;
  /** Bytes on the wire. */
  size: number;
  probe?: true;
  byTap?: true;
  /** The code of a JSON-RPC error reply. */
  errorCode?: number;
  httpStatus?: number;
  fault?: Translatable;
  /** Why a webhook delivery was refused. */
  refusal?: Translatable;
}

const LARGE_TEXT = 100_000;
const MAX_TRANSLATABLE_SUMMARY = 1000;
const NOT_SAVED = note(msg('log.not-saved', 'This event was not saved.'));
const encoder = new TextEncoder();

function byteSize({ event, message, text }: LoadedEntry): number {
  if (!('text' in event)) return 0;
  const base64 = 'base64' in event && message?.member === undefined ? event.base64 : undefined;
  return base64 ? Math.floor((base64.replace(/=+$/, '').length * 3) / 4) : encoder.encode(text).length;
}

function summaryOf({ event, message, description }: LoadedEntry): Translatable {
  if (event.type === 'model-request') return summarizeModelRequest(event);
  return message ? describeMessage(message) : description;
}

/** Clipped text cannot be translated, so a translatable summary is clipped only if it is very long. */
function clipSummary(text: Translatable): Translatable {
  const isKeptWhole = (text.code !== VERBATIM || text.isUncoded) && text.english.length <= MAX_TRANSLATABLE_SUMMARY;
  // Copy it: a substring would keep the whole text in memory.
  return isKeptWhole ? text : verbatim(structuredClone(clip(text.english)));
}

/** Reads entries back from the store, and caches the large ones. */
export class EntryReader {
  private readonly largeSummaries = new Map<string, EntrySummary>();
  private lastLarge?: { event: TraceEvent; messages: Message[] };

  constructor(private readonly store: EventStore) {}

  load({ seq, member }: EntryRef): LoadedEntry {
    const cached = this.lastLarge?.event.seq === seq ? this.lastLarge : undefined;
    const event = cached?.event ?? this.store.get(seq) ?? { seq, t: 0, ...NOT_SAVED };
    const description = describeEvent(event);
    const whole = description.english;
    const frameText = event.type === 'frame' || event.type === 'release' ? event.text : undefined;
    const messages = cached?.messages ?? (frameText === undefined ? [] : readFrame(frameText));
    if (whole.length > LARGE_TEXT) this.lastLarge = { event, messages };
    const message = event.type === 'app-message' ? readBridgeMessage(event.text) : messages[member ?? 0];
    return { event, message, description, text: member === undefined ? whole : (message?.text ?? whole) };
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
      summary: clipSummary(summaryOf(entry)),
      size: byteSize(entry),
      probe: 'probe' in event ? event.probe : undefined,
      byTap: event.type === 'frame' ? event.byTap : undefined,
      errorCode: asNumber(asObject(message?.error).code),
      httpStatus: event.type === 'http-response' || event.type === 'model-response' ? event.status : undefined,
      fault: message?.fault,
      refusal: event.type === 'webhook' ? reasonOf(event) : undefined,
    };
    if (text.length > LARGE_TEXT) this.largeSummaries.set(key, summary);
    return summary;
  }
}
