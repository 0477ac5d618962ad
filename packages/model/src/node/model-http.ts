import {
  ACCEPTED_ENCODINGS,
  decoded,
  HttpFailure,
  headersOf,
  proxyFor,
  type Routes,
  toFailure,
  wireHeaders,
} from '@mcp-inspect/client';
import { failureText, type HeaderList, headerValue } from '@mcp-inspect/protocol';
import type { ModelFailure } from '../types.ts';
import { CANCELLED, replyTooLarge, stalled, streamCut, unreachable } from './model-failures.ts';
import { KeyFilter } from './model-key-filter.ts';
import type { Asked } from './model-refusals.ts';

export const MAX_BODY_BYTES = 32_000_000;

export interface Outgoing {
  asked: Asked;
  url: URL;
  /** Without those that every request has. */
  headers: HeaderList;
  /** A request with no body is a GET. */
  body?: string;
  /** What is masked in the reply. */
  secrets: string[];
  stallMs: number;
  signal?: AbortSignal;
}

export interface Head {
  status: number;
  statusText: string;
  headers: HeaderList;
}

export interface Listener {
  onHead(head: Head): void;
  /** Gets the body with keys masked. It may return a failure, which ends the request. */
  onText(text: string): ModelFailure | undefined;
}

/** `isPassing`: the same request may well work a moment later. */
export type Interruption = { failure: ModelFailure; isPassing?: boolean };

const PASSING_ERRORS = ['ECONNRESET', 'EPIPE', 'EAI_AGAIN'];

const methodOf = ({ body }: Outgoing) => (body === undefined ? 'GET' : 'POST');

/** Every header that is sent. */
export function allHeaders(outgoing: Outgoing, proxy?: URL): HeaderList {
  const { url, body } = outgoing;
  const common: HeaderList = [
    ['User-Agent', 'mcp-inspect'],
    ['Accept-Encoding', ACCEPTED_ENCODINGS],
  ];
  if (body !== undefined) common.push(['Content-Type', 'application/json']);
  return wireHeaders({ method: methodOf(outgoing), url, body, headers: [...common, ...outgoing.headers] }, proxy);
}

/** Sends a request once, and follows no redirect. Resolves when the body has ended, with why if it ended early. */
export async function transfer(
  routes: Routes,
  outgoing: Outgoing,
  listener: Listener,
): Promise<Interruption | undefined> {
  const { asked, url, body, stallMs } = outgoing;
  const stop = new AbortController();
  const cancel = () => stop.abort(CANCELLED);
  const silence = setTimeout(() => stop.abort(stalled(asked, stallMs, body === undefined)), stallMs);
  outgoing.signal?.addEventListener('abort', cancel);
  const [filter, decoder] = [new KeyFilter(outgoing.secrets), new TextDecoder()];
  const pass = (text: string) => {
    const failure = text && listener.onText(text);
    if (failure) stop.abort(failure);
  };
  let proxy: URL | undefined;
  let hasHead = false;
  let interruption: Interruption | undefined;
  try {
    proxy = proxyFor(url);
    const response = await routes.send({
      method: methodOf(outgoing),
      url,
      headers: allHeaders(outgoing, proxy),
      body,
      proxy,
      signal: stop.signal,
    });
    const headers = headersOf(response);
    hasHead = true;
    silence.refresh();
    listener.onHead({ status: response.statusCode ?? 0, statusText: response.statusMessage ?? '', headers });
    let size = 0;
    for await (const chunk of decoded(response, headerValue(headers, 'content-encoding'))) {
      silence.refresh();
      size += chunk.length;
      if (size > MAX_BODY_BYTES) stop.abort(replyTooLarge(MAX_BODY_BYTES));
      else pass(filter.push(decoder.decode(chunk, { stream: true })));
      if (stop.signal.aborted) break;
    }
  } catch (error) {
    const failure = toFailure(error, url, proxy);
    const cut = error instanceof HttpFailure ? { ...streamCut(asked), cause: failureText(failure) } : streamCut(asked);
    interruption = {
      failure: hasHead ? cut : unreachable(asked, failure),
      isPassing: PASSING_ERRORS.includes(failure.code ?? ''),
    };
  } finally {
    clearTimeout(silence);
    outgoing.signal?.removeEventListener('abort', cancel);
  }
  if (stop.signal.aborted) interruption = { failure: stop.signal.reason };
  pass(filter.push(decoder.decode()) + filter.end());
  return interruption ?? (stop.signal.aborted ? { failure: stop.signal.reason } : undefined);
}
