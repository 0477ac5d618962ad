import type { JsonPath } from '@mcp-inspect/json';
import { type Abridged, abridge, asNumber, asObject, asString, parsePlain, sliceAt } from '@mcp-inspect/json';
import type { Failure } from '@mcp-inspect/protocol';
import { judgeReply, type Verdict, withIdFault } from '@mcp-inspect/protocol';
import type { TraceEvent } from '../events.ts';
import { asFailure } from '../log/model-rows.ts';
import type { EntryRef } from '../log/row-table.ts';
import type { EntrySummary } from './entry-reader.ts';
import { type Row, readRow } from './log-queries.ts';
import type { TraceView } from './trace-view.ts';

/** The page gets this many characters of a body at first, and must ask for more. */
const PREVIEW_LENGTH = 200_000;
const MAX_ENTRIES = 500;
const MAX_PIECE = 1_000_000;
const RECENT_ENTRIES = 20;

/** An entry's text. JSON stays valid when it is shortened, and `cuts` says where it was shortened. */
export interface Body extends Abridged {
  isJson: boolean;
  /** Characters in the whole text. */
  length: number;
  complete: boolean;
  /** The event's other fields, such as headers; `base64` is cut to the preview's length. */
  event: TraceEvent;
}

export interface Progress {
  progress?: number;
  total?: number;
  message?: string;
  task?: { id: string; status?: string };
}

export interface Exchange {
  row: Row;
  entries: EntrySummary[];
  /** The row's first entry or, if that was edited at a breakpoint, the edit. */
  delivered: EntryRef;
  /** The reply that ended the exchange. `value` is the result or error found at `verdict.path`. */
  reply?: EntryRef & { verdict: Verdict; value: Abridged };
  /** Why the exchange ended with no reply. */
  failure?: Failure;
  /** What the server said after the call was cancelled: the call's own reply, or its refusal to cancel the task. */
  afterCancel?: { reply: NonNullable<Exchange['reply']>; isRefusal: boolean };
  /** The latest progress of a call that is still pending. */
  progress?: Progress;
}

export function body(view: TraceView, ref: EntryRef): Body {
  const { event, message, text } = view.entries.load(ref);
  const isJson = (message !== undefined && !message.fault) || parsePlain(text) !== undefined;
  const shown = isJson ? abridge(text, PREVIEW_LENGTH) : { text: text.slice(0, PREVIEW_LENGTH), cuts: [] };
  const base64 = 'base64' in event ? event.base64?.slice(0, PREVIEW_LENGTH) : undefined;
  const fields = 'text' in event && event.type !== 'http-request' ? { ...event, text: '', base64 } : event;
  return { ...shown, isJson, length: text.length, complete: shown.text === text, event: fields as TraceEvent };
}

/** A piece of an entry's exact text. */
export function bodyPiece(view: TraceView, query: EntryRef & { offset: number; length: number }): string {
  return view.entries.load(query).text.slice(query.offset, query.offset + Math.min(query.length, MAX_PIECE));
}

function latestProgress(view: TraceView, refs: EntryRef[]): Progress | undefined {
  let latest: Progress | undefined;
  for (const ref of refs.slice(1).slice(-RECENT_ENTRIES)) {
    const { message } = view.entries.load(ref);
    if (!message || message.kind === 'request') continue;
    const payload = message.kind === 'response' ? asObject(message.result) : message.params;
    const task = asObject(payload.task ?? payload);
    if (message.method === 'notifications/progress') {
      latest = {
        ...latest,
        progress: asNumber(payload.progress),
        total: asNumber(payload.total),
        message: asString(payload.message),
      };
    } else if (typeof task.taskId === 'string') {
      const state = { id: task.taskId, status: asString(task.status) };
      latest = { ...latest, task: state, message: asString(task.statusMessage) ?? latest?.message };
    }
  }
  return latest;
}

function readEnding(view: TraceView, row: Row, entries: EntrySummary[], ref: EntryRef): Partial<Exchange> {
  const lastRequest = entries.findLast((entry) => entry.kind === 'request' && entry.seq < ref.seq);
  const replyId = view.entries.summarize(ref).id;
  const request = entries.findLast((entry) => entry.kind === 'request' && entry.id === replyId) ?? lastRequest;
  const { event, message } = view.entries.load(ref);
  if (event.type === 'model-end' || event.type === 'model-retry')
    return { failure: event.failure && asFailure(event.failure) };
  if ('failure' in event) return { failure: event.failure };
  if (message?.kind !== 'response') return {};
  const verdict = judgeReply(row.method ?? '', withIdFault(message, request?.id), request?.method);
  const text = verdict.path.length > 0 ? sliceAt(message.text, verdict.path) : undefined;
  const value = text === undefined ? { text: 'null', cuts: [] } : abridge(text, PREVIEW_LENGTH);
  return { reply: { ...ref, verdict, value } };
}

function readAfterCancel(
  view: TraceView,
  row: Row,
  entries: EntrySummary[],
  ending: EntryRef,
): Exchange['afterCancel'] {
  for (const { seq, member, kind, id } of entries) {
    if (kind !== 'response' || seq <= ending.seq) continue;
    const { reply } = readEnding(view, row, entries, { seq, member });
    if (!reply || ['pending', 'cancelled'].includes(reply.verdict.status)) continue;
    const method = entries.findLast((entry) => entry.kind === 'request' && entry.id === id)?.method;
    const isError = reply.verdict.path[0] === 'error';
    // Ignore the error of a poll that was already sent: it is expected, because the task is gone.
    if (isError && method !== row.method && method !== 'tasks/cancel') continue;
    // The Python SDK confirms a cancellation with an error.
    if (isError && method === row.method && /cancel/i.test(reply.value.text)) continue;
    return { reply, isRefusal: isError && method === 'tasks/cancel' };
  }
  return undefined;
}

/** A row with its entries. If there are too many, the middle ones are left out. */
export function exchange(view: TraceView, query: { row: number }): Exchange | null {
  const { rows } = view.conversation;
  if (!(query.row >= 1 && query.row <= rows.count)) return null;
  const refs = [...rows.entries(query.row)];
  if (refs.length > MAX_ENTRIES) refs.splice(MAX_ENTRIES / 2, refs.length - MAX_ENTRIES);
  const row = readRow(view, query.row);
  const entries = refs.map((ref) => view.entries.summarize(ref));
  const ending = rows.ending(query.row);
  const delivered = rows.delivered(query.row);
  if (ending) {
    const afterCancel = row.status === 'cancelled' ? readAfterCancel(view, row, entries, ending) : undefined;
    return { row, entries, delivered, ...readEnding(view, row, entries, ending), afterCancel };
  }
  return { row, entries, delivered, progress: row.status === 'pending' ? latestProgress(view, refs) : undefined };
}

/** The exact JSON at a path in a frame, or null. */
export function valueText(view: TraceView, { path, ...ref }: EntryRef & { path: JsonPath }): string | null {
  const { message } = view.entries.load(ref);
  const readable =
    message && message.kind !== 'unreadable' && (!message.fault || parsePlain(message.text) !== undefined);
  return (readable ? sliceAt(message.text, path) : undefined) ?? null;
}
