// HAR 1.2, as a browser's network panel imports it.

import { type HeaderList, headerValue, type Side } from '@mcp-inspect/protocol';
import type { Content, EventOf, TraceEvent } from '@mcp-inspect/trace';
import type { ExportedTrace } from './exported-trace.ts';
import { type HarExchange, pairExchanges } from './har-exchanges.ts';
import { inPieces } from './pieces.ts';

const JSON_TYPE = 'application/json';
/** HAR requires a version, cookies and sizes, which a trace does not record. */
const HTTP_VERSION = 'HTTP/1.1';
const UNKNOWN_SIZE = -1;

const json = JSON.stringify;

/** The two halves of an entry, as JSON. */
interface Halves {
  request: string;
  response: string;
}

/** Spares the work for the events of a burst, which share their time and their method. */
function rememberLast<Key>(compute: (key: Key) => string): (key: Key) => string {
  let last: { key: Key; value: string } | undefined;
  return (key) => {
    if (!last || last.key !== key) last = { key, value: compute(key) };
    return last.value;
  };
}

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

function httpEntry(sent: EventOf<'http-request'>, answers: TraceEvent[], trace: ExportedTrace, edit?: string): Halves {
  const frame = sent.frame ? trace.get(sent.frame) : undefined;
  const head = answers.find((event) => event.type === 'http-response');
  const bodies = answers.filter((event) => event.type === 'frame' || event.type === 'http-body');
  const isStream = /event-stream/i.test(headerValue(head?.headers ?? [], 'content-type') ?? '');
  const body = isStream ? { text: bodies.map(asServerSentEvent).join('') } : bodies[0];
  const _error = answers.find((event) => event.type === 'http-error')?.message;
  return {
    request: json(
      request(sent.method, sent.url, sent.headers, edit ?? (frame?.type === 'frame' ? frame.text : sent.text)),
    ),
    response: json({ ...response(head?.status ?? 0, head?.statusText ?? '', head?.headers ?? [], body), _error }),
  };
}

/** One attempt of an exchange with a model. */
function modelEntry({ url, headers, text }: EventOf<'model-request'>, answers: TraceEvent[]): Halves {
  const head = answers.find((event) => event.type === 'model-response');
  const body = { text: answers.map((event) => (event.type === 'model-body' ? event.text : '')).join('') };
  const ending = answers.find((event) => event.type === 'model-retry' || event.type === 'model-end');
  const _error = ending?.failure?.cause.english;
  return {
    request: json(request('POST', url, headers, text)),
    response: json({ ...response(head?.status ?? 0, head?.statusText ?? '', head?.headers ?? [], body), _error }),
  };
}

/** Gives a method's request as JSON, up to the place of its text. */
const stdioRequestStart = (receiver: Side) =>
  rememberLast((method: string) => {
    const path = method.replace(/[^\w/]+/g, (text) => new URLSearchParams({ '': text }).toString().slice(1));
    return json(request('POST', `stdio://${receiver}/${path}`, [], '')).slice(0, -'""}}'.length);
  });
const [toServer, toClient] = [stdioRequestStart('server'), stdioRequestStart('client')];
const NO_REPLY = json(response(0, 'No reply', []));
const ACCEPTED = json(response(202, 'Accepted', []));

/** HAR supports only HTTP. A stdio message is written as a POST to its receiver, with the equivalent HTTP status. */
function stdioEntry(
  frame: NonNullable<HarExchange['frame']>,
  textAsJson: string,
  reply: TraceEvent | undefined,
): Halves {
  const { from, kind, method = kind } = frame;
  const unanswered = kind === 'request' ? NO_REPLY : ACCEPTED;
  return {
    request: `${(from === 'client' ? toServer : toClient)(method)}${textAsJson}}}`,
    response: reply ? json(response(200, 'OK', [], reply.type === 'frame' ? reply : undefined)) : unanswered,
  };
}

const dateAt = rememberLast((time: number) => json(new Date(time)));

/** It is joined from texts, because most of them are the same in every entry. */
function entry(
  { request, answers: seqs, edit: release, retry, frame }: HarExchange,
  trace: ExportedTrace,
  start: number,
): string {
  const first = frame ?? (trace.get(request) as EventOf<'http-request' | 'model-request'>);
  const waited = retry ? (trace.get(retry) as EventOf<'model-retry'>) : undefined;
  const sent = waited ? { ...first, t: waited.t + waited.delayMs } : first;
  const answers = seqs.map((seq) => trace.get(seq)).filter((event) => event !== undefined);
  const edit = release ? (trace.get(release) as EventOf<'release'>).text : undefined;
  const isByHand = edit !== undefined || [sent, ...answers].some((event) => event.type === 'frame' && event.byHand);
  const elapsed = ({ t }: { t: number } = sent) => Math.max(0, Math.round((t - sent.t) * 100) / 100);
  const [wait, time] = [elapsed(answers[0]), elapsed(answers.at(-1))];
  const exchanged =
    sent.type === 'frame'
      ? stdioEntry(sent, edit === undefined ? trace.textAsJson(request) : json(edit), answers[0])
      : sent.type === 'model-request'
        ? modelEntry(sent, answers)
        : httpEntry(sent, answers, trace, edit);
  const comment = isByHand ? '"comment":"Edited or answered at a breakpoint.",' : '';
  return (
    `{"startedDateTime":${dateAt(Math.trunc(start + sent.t))},"time":${json(time)},` +
    `"request":${exchanged.request},"response":${exchanged.response},${comment}` +
    `"cache":{},"timings":{"send":0,"wait":${json(wait)},"receive":${json(time - wait)}}}`
  );
}

function* entryLines(exchanges: Iterable<HarExchange>, trace: ExportedTrace): Generator<string> {
  const start = Date.parse(trace.header.startedAt) || 0;
  let separator = '\n';
  for (const exchange of exchanges) {
    yield separator + entry(exchange, trace, start);
    separator = ',\n';
  }
}

export async function* harText(trace: ExportedTrace, version: string): AsyncGenerator<string> {
  const log = { version: '1.2', creator: { name: 'mcp-inspect', version }, _masked: trace.header.masked };
  yield `{"log":${json(log).slice(0, -1)},"entries":[`;
  yield* inPieces(entryLines(await pairExchanges(trace), trace));
  yield '\n]}}\n';
}
