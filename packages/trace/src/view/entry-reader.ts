import { msg, type Translatable, VERBATIM, verbatim } from '@mcp-inspect/i18n';
import { asNumber, asObject, clip, startOf } from '@mcp-inspect/json';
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
const PIECE_LENGTH = 16_384;
const encoder = new TextEncoder();
const encoded = new Uint8Array(3 * PIECE_LENGTH);

/** Counts in pieces, so that a large frame is not copied. An exported page has no `Buffer.byteLength`. */
function utf8Length(text: string): number {
  let bytes = 0;
  for (let rest = text; rest; ) {
    const piece = startOf(rest, PIECE_LENGTH);
    bytes += encoder.encodeInto(piece, encoded).written;
    rest = rest.slice(piece.length);
  }
  return bytes;
}

function byteSize({ event, message, text }: LoadedEntry): number {
  if (!('text' in event)) return 0;
  const base64 = 'base64' in event && message?.member === undefined ? event.base64 : undefined;
  return base64 ? Math.floor((base64.replace(/=+$/, '').length * 3) / 4) : utf8Length(text);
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

  /** Keeps a large frame that was just recorded. It is about to be shown, and reading it back would parse it twice. */
  remember = (event: TraceEvent, messages?: Message[]): void => {
    if (event.type === 'frame' && messages && event.text.length > LARGE_TEXT) this.lastLarge = { event, messages };
  };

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
