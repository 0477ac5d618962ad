import { type Routes, withoutSecrets } from '@mcp-inspect/client';
import { type HeaderList, headerValue, maskHeaders, maskUrl } from '@mcp-inspect/protocol';
import { MAX_CALLS } from '../formats/answer.ts';
import { TurnReader } from '../formats/turn-reader.ts';
import type { ModelFailure, Turn } from '../types.ts';
import { askedWait } from './model-error.ts';
import { notAnAnswer, redirected, streamCut, streamDamaged, tooManyCalls } from './model-failures.ts';
import { type Head, type Interruption, type Outgoing, transfer } from './model-http.ts';
import type { CompleteOptions } from './model-options.ts';
import { explainRefusal } from './model-refusals.ts';

/** Chunks that arrive within this time are one event. */
const BATCH_MS = 40;
/** How much of a body is kept to explain a failure. */
const MAX_KEPT = 200_000;

export interface Attempt extends Partial<Interruption> {
  turn?: Turn;
  /** How long the provider asked us to wait. */
  waitMs?: number;
}

export const maskedHead = ({ status, statusText, headers }: Head, secrets: string[]): Head => ({
  status,
  statusText: withoutSecrets(statusText, secrets),
  headers: maskedHeaders(headers, secrets),
});

export const maskedHeaders = (headers: HeaderList, secrets: string[]): HeaderList =>
  maskHeaders(headers.map(([name, value]) => [name, withoutSecrets(value, secrets)]));

/** The failure of a reply whose status is not a success. */
export function failureOfStatus({ asked }: Outgoing, { status, headers }: Head, body: string): ModelFailure {
  const location = status < 400 && headerValue(headers, 'location');
  return location ? redirected(asked, status, maskUrl(location)) : explainRefusal(asked, body, status);
}

const isPassing = ({ code }: ModelFailure) => code === 'rate-limit' || code === 'provider-error';

function failureOfBody({ asked }: Outgoing, reader: TurnReader, start: string, interruption?: Interruption): Attempt {
  const { error, isRecognized, stop } = reader.answer;
  if (error !== undefined) {
    // LM Studio answers an unknown path with status 200.
    if (/Unexpected endpoint/.test(error)) return { failure: notAnAnswer(asked, start) };
    const failure = explainRefusal(asked, error);
    return { failure, isPassing: isPassing(failure), waitMs: askedWait([], error) };
  }
  // Once the answer is whole, a broken connection loses only the count of tokens.
  if (interruption && !(stop && ['stream-cut', 'stream-stalled'].includes(interruption.failure.code)))
    return interruption;
  const wasCutAtStart = !reader.hasJson && /^\s*($|[:{]|data:|event:)/.test(start);
  if (wasCutAtStart) return { failure: streamCut(asked), isPassing: true };
  if (!isRecognized) return { failure: notAnAnswer(asked, start) };
  if (reader.unreadable !== undefined) return { failure: streamDamaged(asked, reader.unreadable) };
  return stop ? {} : { failure: streamCut(asked), isPassing: true };
}

/** Sends the request of the exchange `request` once, and records what comes back. */
export async function attempt(
  routes: Routes,
  outgoing: Outgoing,
  request: number,
  { recorder, onDelta }: CompleteOptions,
): Promise<Attempt> {
  const { asked, secrets } = outgoing;
  const reader = new TurnReader(asked.endpoint.api, asked.model, request);
  let head: Head | undefined;
  let [start, batch] = ['', ''];
  let timer: NodeJS.Timeout | undefined;
  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    if (batch) recorder.record({ type: 'model-body', request, text: batch });
    batch = '';
  };
  const passDelta = () => {
    const delta = reader.answer.takeDelta();
    if (delta.text || delta.reasoning) onDelta?.(delta);
  };

  const interruption = await transfer(routes, outgoing, {
    onHead(given) {
      head = maskedHead(given, secrets);
      recorder.record({ type: 'model-response', request, ...head });
    },
    onText(text) {
      batch += text;
      timer ??= setTimeout(flush, BATCH_MS);
      if (start.length < MAX_KEPT) start += text.slice(0, MAX_KEPT);
      if (!head || head.status >= 300) return undefined;
      reader.feed(text);
      passDelta();
      // A server may keep the connection open after an error.
      if (reader.answer.error !== undefined) return streamCut(asked);
      return reader.answer.calls().length > MAX_CALLS ? tooManyCalls(MAX_CALLS) : undefined;
    },
  });
  flush();
  if (!head) return { ...interruption };
  if (head.status >= 300) {
    if (interruption?.failure.code === 'cancelled') return interruption;
    const failure = failureOfStatus(outgoing, head, start);
    return { failure, isPassing: isPassing(failure), waitMs: askedWait(head.headers, start) };
  }
  reader.end();
  passDelta();
  const turn = reader.turn();
  const outcome: Attempt =
    turn.calls.length > MAX_CALLS
      ? { failure: tooManyCalls(MAX_CALLS) }
      : failureOfBody(outgoing, reader, start, interruption);
  const hasOutput = !!(turn.text || turn.reasoning || turn.calls.length > 0);
  // What the user has already seen is not replaced by another attempt.
  return {
    ...outcome,
    isPassing: outcome.isPassing && !hasOutput,
    turn: hasOutput || !outcome.failure ? turn : undefined,
  };
}
