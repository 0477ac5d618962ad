import { type Message, RequestMap, readFrame } from '@mcp-inspect/protocol';
import type { TraceEvent } from '@mcp-inspect/trace';

/** One entry of a HAR file, as the `seq` of its events. */
export interface HarExchange {
  /** An `http-request`, or a frame that was not sent over HTTP. */
  request: number;
  answers: number[];
}

/** Pairs each HTTP request with its response events, and each other frame with its reply. */
export async function pairExchanges(events: AsyncIterable<TraceEvent>): Promise<Iterable<HarExchange>> {
  const exchanges = new Map<number, HarExchange>();
  const unanswered = new RequestMap<number>();
  const begin = (request: number) => exchanges.set(request, { request, answers: [] });
  const answer = (request: number | undefined, seq: number) => exchanges.get(request ?? 0)?.answers.push(seq);

  for await (const event of events) {
    if (event.type === 'connect') unanswered.clear();
    if (event.type === 'http-request') {
      exchanges.delete(event.frame ?? 0);
      begin(event.seq);
    } else if (event.type === 'http-response' || event.type === 'http-body' || event.type === 'http-error') {
      answer(event.request, event.seq);
    } else if (event.type === 'frame' && !answer(event.http, event.seq)) {
      const message = readFrame(event.text)[0] as Message;
      if (!answer(unanswered.takeAnsweredBy(event, message), event.seq)) begin(event.seq);
      if (message.kind === 'request') unanswered.set(event, message.id, event.seq);
    }
  }
  return exchanges.values();
}
