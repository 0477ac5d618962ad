// HAR 1.2, as a browser's network panel imports it.

import { type HeaderList, headerValue, readFrame } from '@mcp-inspect/protocol';
import type { Content, EventOf, TraceEvent } from '@mcp-inspect/trace';
import type { ExportedTrace } from './exported-trace.ts';
import { type HarExchange, pairExchanges } from './har-exchanges.ts';

const JSON_TYPE = 'application/json';
const UNRECORDED_FIELDS = { httpVersion: 'HTTP/1.1', cookies: [], headersSize: -1, bodySize: -1 };

const namedValues = (pairs: HeaderList) => pairs.map(([name, value]) => ({ name, value }));

function request(method: string, url: string, headers: HeaderList, text: string | undefined) {
  const query = [...new URLSearchParams(/\?([^#]*)/.exec(url)?.[1])];
  const postData =
    text === undefined ? undefined : { mimeType: headerValue(headers, 'content-type') ?? JSON_TYPE, text };
  return {
    method,
    url,
    ...UNRECORDED_FIELDS,
    headers: namedValues(headers),
    queryString: namedValues(query),
    postData,
  };
}

function response(status: number, statusText: string, headers: HeaderList, { text, base64 }: Content = { text: '' }) {
  const body = base64 ? { text: base64, encoding: 'base64' } : { text };
  const size = Buffer.byteLength(body.text, base64 ? 'base64' : 'utf8');
  const content = { size, mimeType: headerValue(headers, 'content-type') ?? JSON_TYPE, ...body };
  const redirectURL = headerValue(headers, 'location') ?? '';
  return { status, statusText, ...UNRECORDED_FIELDS, headers: namedValues(headers), content, redirectURL };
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
function stdioEntry({ from, text }: EventOf<'frame'>, [reply]: TraceEvent[]) {
  const { kind, method = kind } = readFrame(text)[0] ?? { kind: '' };
  const path = new URLSearchParams({ method }).toString().slice('method='.length).replaceAll('%2F', '/');
  const [status, statusText] = reply ? [200, 'OK'] : kind === 'request' ? [0, 'No reply'] : [202, 'Accepted'];
  return {
    request: request('POST', `stdio://${from === 'client' ? 'server' : 'client'}/${path}`, [], text),
    response: response(status, statusText, [], reply?.type === 'frame' ? reply : undefined),
  };
}

function entry({ request, answers: seqs, edit: release, retry }: HarExchange, trace: ExportedTrace) {
  const first = trace.get(request) as EventOf<'frame' | 'http-request' | 'model-request'>;
  const waited = retry ? (trace.get(retry) as EventOf<'model-retry'>) : undefined;
  const sent = waited ? { ...first, t: waited.t + waited.delayMs } : first;
  const answers = seqs.flatMap((seq) => trace.get(seq) ?? []);
  const edit = release ? (trace.get(release) as EventOf<'release'>).text : undefined;
  const isByHand = edit !== undefined || [sent, ...answers].some((event) => event.type === 'frame' && event.byHand);
  const elapsed = ({ t }: TraceEvent = sent) => Math.max(0, Math.round((t - sent.t) * 100) / 100);
  const [wait, time] = [elapsed(answers[0]), elapsed(answers.at(-1))];
  return {
    startedDateTime: new Date((Date.parse(trace.header.startedAt) || 0) + sent.t),
    time,
    ...(sent.type === 'frame'
      ? stdioEntry({ ...sent, text: edit ?? sent.text }, answers)
      : sent.type === 'model-request'
        ? modelEntry(sent, answers)
        : httpEntry(sent, answers, trace, edit)),
    comment: isByHand ? 'Edited or answered at a breakpoint.' : undefined,
    cache: {},
    timings: { send: 0, wait, receive: time - wait },
  };
}

export async function* harText(trace: ExportedTrace, version: string): AsyncGenerator<string> {
  const log = { version: '1.2', creator: { name: 'mcp-inspect', version }, _masked: trace.header.masked };
  yield `{"log":${JSON.stringify(log).slice(0, -1)},"entries":[`;
  let separator = '\n';
  for (const exchange of await pairExchanges(trace.events())) {
    yield separator + JSON.stringify(entry(exchange, trace));
    separator = ',\n';
  }
  yield '\n]}}\n';
}
