// HAR 1.2, as a browser's network panel imports it.

import { type HeaderList, headerValue } from '@mcp-inspect/protocol';
import type { Content, EventOf, TraceEvent } from '@mcp-inspect/trace';
import type { ExportedTrace } from './exported-trace.ts';
import { type HarExchange, pairExchanges } from './har-exchanges.ts';
import { inPieces } from './pieces.ts';

const JSON_TYPE = 'application/json';
/** HAR requires a version, cookies and sizes, which a trace does not record. */
const HTTP_VERSION = 'HTTP/1.1';
const UNKNOWN_SIZE = -1;

const namedValues = (pairs: HeaderList) => pairs.map(([name, value]) => ({ name, value }));

function request(method: string, url: string, headers: HeaderList, text: string | undefined) {
  const search = /\?([^#]*)/.exec(url)?.[1];
  const query = search ? [...new URLSearchParams(search)] : [];
  const postData =
    text === undefined ? undefined : { mimeType: headerValue(headers, 'content-type') ?? JSON_TYPE, text };
  return {
    method,
    url,
    httpVersion: HTTP_VERSION,
    cookies: [],
    headersSize: UNKNOWN_SIZE,
    bodySize: UNKNOWN_SIZE,
    headers: namedValues(headers),
    queryString: namedValues(query),
    postData,
  };
}

function response(status: number, statusText: string, headers: HeaderList, { text, base64 }: Content = { text: '' }) {
  const [body, encoding] = base64 ? [base64, 'base64' as const] : [text];
  const size = Buffer.byteLength(body, encoding);
  const content = { size, mimeType: headerValue(headers, 'content-type') ?? JSON_TYPE, text: body, encoding };
  const redirectURL = headerValue(headers, 'location') ?? '';
  return {
    status,
    statusText,
    httpVersion: HTTP_VERSION,
    cookies: [],
    headersSize: UNKNOWN_SIZE,
    bodySize: UNKNOWN_SIZE,
    headers: namedValues(headers),
    content,
    redirectURL,
  };
}

/** The trace stores a stream's events and not its bytes, so rebuild the stream from them. */
function asServerSentEvent(event: EventOf<'frame' | 'http-body'>): string {
  const name = event.type === 'frame' ? 'message' : event.sseEvent;
  if (name === undefined) return `${event.text}\n`;
  if (name === ':') return `: ${event.text}\n\n`;
  if (name === 'retry' && /^\d+$/.test(event.text)) return `retry: ${event.text}\n\n`;
  const id = typeof event.sseId === 'string' ? `id: ${event.sseId}\n` : '';
  return `event: ${name}\n${id}data: ${event.text.replaceAll('\n', '\ndata: ')}\n\n`;
}

function httpEntry(sent: EventOf<'http-request'>, answers: TraceEvent[], trace: ExportedTrace, edit?: string) {
  const frame = sent.frame ? trace.get(sent.frame) : undefined;
  const head = answers.find((event) => event.type === 'http-response');
  const bodies = answers.filter((event) => event.type === 'frame' || event.type === 'http-body');
  const isStream = /event-stream/i.test(headerValue(head?.headers ?? [], 'content-type') ?? '');
  const body = isStream ? { text: bodies.map(asServerSentEvent).join('') } : bodies[0];
  const _error = answers.find((event) => event.type === 'http-error')?.message;
  return {
    request: request(sent.method, sent.url, sent.headers, edit ?? (frame?.type === 'frame' ? frame.text : sent.text)),
    response: { ...response(head?.status ?? 0, head?.statusText ?? '', head?.headers ?? [], body), _error },
  };
}

/** One attempt of an exchange with a model. */
function modelEntry({ url, headers, text }: EventOf<'model-request'>, answers: TraceEvent[]) {
  const head = answers.find((event) => event.type === 'model-response');
  const body = { text: answers.map((event) => (event.type === 'model-body' ? event.text : '')).join('') };
  const ending = answers.find((event) => event.type === 'model-retry' || event.type === 'model-end');
  const _error = ending?.failure?.cause.english;
  return {
    request: request('POST', url, headers, text),
    response: { ...response(head?.status ?? 0, head?.statusText ?? '', head?.headers ?? [], body), _error },
  };
}

/** HAR supports only HTTP. A stdio message is written as a POST to its receiver, with the equivalent HTTP status. */
function stdioEntry(frame: HarExchange['frame'], text: string, [reply]: TraceEvent[]) {
  const { from, kind = 'unreadable', method = kind } = frame ?? {};
  const path = method.replace(/[^\w/]+/g, (text) => new URLSearchParams({ '': text }).toString().slice(1));
  const [status, statusText] = reply ? [200, 'OK'] : kind === 'request' ? [0, 'No reply'] : [202, 'Accepted'];
  return {
    request: request('POST', `stdio://${from === 'client' ? 'server' : 'client'}/${path}`, [], text),
    response: response(status, statusText, [], reply?.type === 'frame' ? reply : undefined),
  };
}

/** Turns an event's `t` into a date. Formatting one is slow, and events in a burst share theirs. */
function calendar(startedAt: string): (t: number) => string {
  const start = Date.parse(startedAt) || 0;
  let last = { time: Number.NaN, date: '' };
  return (t) => {
    const time = Math.trunc(start + t);
    if (time !== last.time) last = { time, date: new Date(time).toJSON() };
    return last.date;
  };
}

function entry(
  { request, answers: seqs, edit: release, retry, frame }: HarExchange,
  trace: ExportedTrace,
  dateAt: (t: number) => string,
) {
  const first = trace.get(request) as EventOf<'frame' | 'http-request' | 'model-request'>;
  const waited = retry ? (trace.get(retry) as EventOf<'model-retry'>) : undefined;
  const sent = waited ? { ...first, t: waited.t + waited.delayMs } : first;
  const answers = seqs.map((seq) => trace.get(seq)).filter((event) => event !== undefined);
  const edit = release ? (trace.get(release) as EventOf<'release'>).text : undefined;
  const isByHand = edit !== undefined || [sent, ...answers].some((event) => event.type === 'frame' && event.byHand);
  const elapsed = ({ t }: TraceEvent = sent) => Math.max(0, Math.round((t - sent.t) * 100) / 100);
  const [wait, time] = [elapsed(answers[0]), elapsed(answers.at(-1))];
  const exchanged =
    sent.type === 'frame'
      ? stdioEntry(frame, edit ?? sent.text, answers)
      : sent.type === 'model-request'
        ? modelEntry(sent, answers)
        : httpEntry(sent, answers, trace, edit);
  return {
    startedDateTime: dateAt(sent.t),
    time,
    request: exchanged.request,
    response: exchanged.response,
    comment: isByHand ? 'Edited or answered at a breakpoint.' : undefined,
    cache: {},
    timings: { send: 0, wait, receive: time - wait },
  };
}

function* entryLines(exchanges: Iterable<HarExchange>, trace: ExportedTrace): Generator<string> {
  const dateAt = calendar(trace.header.startedAt);
  let separator = '\n';
  for (const exchange of exchanges) {
    yield separator + JSON.stringify(entry(exchange, trace, dateAt));
    separator = ',\n';
  }
}

export async function* harText(trace: ExportedTrace, version: string): AsyncGenerator<string> {
  const log = { version: '1.2', creator: { name: 'mcp-inspect', version }, _masked: trace.header.masked };
  yield `{"log":${JSON.stringify(log).slice(0, -1)},"entries":[`;
  yield* inPieces(entryLines(await pairExchanges(trace), trace));
  yield '\n]}}\n';
}
