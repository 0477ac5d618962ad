import { setTimeout as delay } from 'node:timers/promises';
import type { Failure } from '@mcp-inspect/protocol/failure';
import type { HeaderList } from '@mcp-inspect/protocol/headers';
import type { HttpResponse } from './http-client.ts';
import { toFailure } from './http-failure.ts';
import { describeMissingReply, isEventStream, type StreamCursor } from './response-reader.ts';
import type { ServerLink } from './server-link.ts';

const DEFAULT_RETRY_MS = 1000;
const RETRY_RANGE_MS = { least: 50, most: 2 ** 31 - 1 };
const MAX_MISSES = 4;
/** A stream that stayed open this long worked, even if it was silent. */
const HEALTHY_MS = 5000;

interface Stream {
  cursor: StreamCursor;
  /** Aborts when the stream is no longer wanted. */
  signal: AbortSignal;
  /** The request whose reply it carries. */
  frame?: number;
  /** Sees each response's head first, and may throw. */
  check?(response: HttpResponse): Promise<void>;
}

/** How one GET ended: it was `opened`, `refused` for good, or `missed` for a reason that may pass. */
interface Visit {
  outcome: 'opened' | 'refused' | 'missed';
  failure: Failure;
}

/** The event streams of Streamable HTTP up to 2025-11-25 that a GET opens, or takes up again. */
export class GetStreams {
  /** The stream for notifications was given up, and is worth another try once the server answers a POST. */
  isDeaf = false;

  constructor(
    private readonly link: ServerLink,
    private readonly withSession: (headers: HeaderList) => HeaderList,
  ) {}

  /** Follows the stream on which a server may speak unasked, if it has one. Resolves with why it was lost. */
  async listen(signal: AbortSignal, endIfExpired: Stream['check']): Promise<Failure | undefined> {
    this.isDeaf = false;
    const cursor: StreamCursor = {};
    // A server with no route for GET answers 404 too, so the first says nothing of the session.
    const first = await this.visit({ cursor, signal });
    if (first.outcome !== 'opened') {
      this.isDeaf = first.failure.kind === 'auth' && this.link.authorizer?.token() === undefined;
      return undefined;
    }
    const failure = await this.resume({ cursor, signal, check: endIfExpired });
    this.isDeaf = failure !== undefined;
    return failure;
  }

  /** Takes a stream up again each time that it ends. Resolves with why it gave up, unless it was no longer wanted. */
  async resume(stream: Stream): Promise<Failure | undefined> {
    const { cursor, signal } = stream;
    for (let misses = 0; ; ) {
      const pause = Math.max(cursor.retryMs ?? DEFAULT_RETRY_MS, RETRY_RANGE_MS.least) * 2 ** misses;
      await delay(Math.min(pause, RETRY_RANGE_MS.most), undefined, { signal }).catch(() => {});
      if (signal.aborted) return undefined;
      const [idBefore, began] = [cursor.lastId, performance.now()];
      const { outcome, failure } = await this.visit(stream);
      if (signal.aborted) return undefined;
      // A server that names a pause is polled for as long as it answers.
      const worked =
        cursor.retryMs !== undefined || cursor.lastId !== idBefore || performance.now() - began > HEALTHY_MS;
      misses = outcome === 'opened' && worked ? 0 : misses + 1;
      if (outcome === 'refused' || misses === MAX_MISSES) return failure;
    }
  }

  private async visit({ cursor, signal, frame, check }: Stream): Promise<Visit> {
    const { link } = this;
    const headers = this.withSession([['Accept', 'text/event-stream']]);
    if (cursor.lastId) headers.push(['Last-Event-ID', cursor.lastId]);
    // Whatever ends the wait, what has arrived by then is still read.
    const socket = new AbortController();
    const stop = () => setImmediate(() => socket.abort());
    signal.addEventListener('abort', stop);
    let outcome: Visit['outcome'] = 'missed';
    try {
      const wanted = frame ? signal : undefined;
      const response = await link.send({ method: 'GET', headers, frame, signal: socket.signal, wanted });
      await check?.(response);
      if (response.status === 200 && isEventStream(response)) outcome = 'opened';
      else if (response.status < 500 && ![401, 409].includes(response.status)) outcome = 'refused';
      await (outcome === 'opened' ? link.reader.read(response, { cursor }) : link.reader.keep(response));
      return { outcome, failure: describeMissingReply(response) };
    } catch (error) {
      const failure = toFailure(error, link.url);
      return { outcome: failure.kind === 'network' ? outcome : 'refused', failure };
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }
}
