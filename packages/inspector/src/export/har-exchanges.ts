import { otherSide, readFrame } from '@mcp-inspect/protocol/message';
import type { TraceEvent } from '@mcp-inspect/trace/events';

/** One entry of a HAR file, as the `seq` of its events. */
export interface HarExchange {
  /** An `http-request`, or a frame that none carried. */
  request: number;
  answers: number[];
}

/** Pairs each HTTP request with all that answered it, and each other frame with its reply. */
export async function pairExchanges(events: AsyncIterable<TraceEvent>): Promise<Iterable<HarExchange>> {
  const exchanges = new Map<number, HarExchange>();
  const unanswered = new Map<string, number>();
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
      const { kind, id } = readFrame(event.text)[0] ?? {};
      const key = `${kind === 'response' ? otherSide(event.from) : event.from} ${event.scope} ${id}`;
      if (kind !== 'response' || !answer(unanswered.get(key), event.seq)) begin(event.seq);
      if (kind === 'request') unanswered.set(key, event.seq);
      else unanswered.delete(key);
    }
  }
  return exchanges.values();
}
