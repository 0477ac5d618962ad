import { type Message, RequestMap, readFrame } from '@mcp-inspect/protocol';
import type { EventOf, TraceEvent } from '@mcp-inspect/trace';
import type { ExportedTrace } from './exported-trace.ts';

/** One entry of a HAR file, as the `seq` of its events. */
export interface HarExchange {
  /** An `http-request`, a `model-request`, or a frame that was not sent over HTTP. */
  request: number;
  answers: number[];
  /** For a frame: the event without its text, and its first message, so that it need not be parsed again. */
  frame?: Pick<EventOf<'frame'>, 'type' | 't' | 'from' | 'scope' | 'byHand'> & Pick<Message, 'kind' | 'method'>;
  /** The `release` whose edit was delivered in place of the frame. */
  edit?: number;
  /** The `model-retry` after which the request was sent again. */
  retry?: number;
}

/** Pairs each HTTP request with its response events, and each other frame with its reply. */
export async function pairExchanges(trace: ExportedTrace): Promise<Iterable<HarExchange>> {
  const exchanges = new Map<number, HarExchange>();
  const unanswered = new RequestMap<number>();
  const holds = new Map<number, EventOf<'hold'>>();
  const edits = new Map<number, number>();
  /** For each `model-request`, the key in `exchanges` of its latest attempt. */
  const attempts = new Map<number, number>();
  const begin = (request: number, edit?: number, frame?: HarExchange['frame']) =>
    exchanges.set(request, { request, answers: [], edit, frame });
  const answer = (request: number | undefined, seq: number) => exchanges.get(request ?? 0)?.answers.push(seq);

  function recordEdit({ seq, hold, text }: EventOf<'release'>): void {
    const { frame = 0, from } = holds.get(hold) ?? {};
    const exchange = exchanges.get(frame);
    const sender = exchange?.frame;
    holds.delete(hold);
    // Skip edited replies: they are recorded as separate frames.
    if (text === undefined || !exchange || !sender || sender.from !== from) return;
    exchange.edit = seq;
    edits.set(frame, seq);
    const [edited] = readFrame(text);
    exchange.frame = { ...sender, kind: edited?.kind ?? 'unreadable', method: edited?.method };
    if (edited?.kind === 'request') unanswered.set(sender, edited.id, frame);
  }

  function addModelEvent(event: TraceEvent): void {
    if (event.type === 'model-request' && !event.unsent) begin(event.seq);
    if (!event.type.startsWith('model-') || !('request' in event) || !event.request) return;
    const { seq, request } = event;
    const attempt = exchanges.get(attempts.get(request) ?? request);
    if (!attempt) return;
    const wasStoppedWaiting = attempt.retry && event.type === 'model-end' && event.failure?.code === 'cancelled';
    if (wasStoppedWaiting && attempt.answers.length === 0) exchanges.delete(attempt.retry ?? 0);
    attempt.answers.push(seq);
    if (event.type !== 'model-retry') return;
    attempts.set(request, seq);
    exchanges.set(seq, { request, answers: [], retry: seq });
  }

  await trace.forEach((event) => {
    addModelEvent(event);
    if (event.type === 'connect') unanswered.clear();
    if (event.type === 'hold') holds.set(event.seq, event);
    if (event.type === 'release') recordEdit(event);
    if (event.type === 'http-request') {
      begin(event.seq, edits.get(event.frame ?? 0));
      exchanges.delete(event.frame ?? 0);
    } else if (event.type === 'http-response' || event.type === 'http-body' || event.type === 'http-error') {
      answer(event.request, event.seq);
    } else if (event.type === 'frame' && !answer(event.http, event.seq)) {
      const message = readFrame(event.text)[0] as Message;
      const { type, t, from, scope, byHand } = event;
      if (!answer(unanswered.takeAnsweredBy(event, message), event.seq))
        begin(event.seq, undefined, { type, t, from, scope, byHand, kind: message.kind, method: message.method });
      if (message.kind === 'request') unanswered.set(event, message.id, event.seq);
    }
  });
  return exchanges.values();
}
