import { setTimeout as delay } from 'node:timers/promises';
import type { Failure, HeaderList } from '@mcp-inspect/protocol';
import type { HttpResponse } from './http-client.ts';
import { toFailure } from './http-failure.ts';
import { describeMissingReply, isEventStream, type StreamCursor } from './response-reader.ts';
import type { ServerLink } from './server-link.ts';

const DEFAULT_RETRY_MS = 1000;
const RETRY_RANGE_MS = { min: 50, max: 2 ** 31 - 1 };
const MAX_FAILURES = 4;
/** A stream that stays open this long counts as working, even if it sends nothing. */
const HEALTHY_MS = 5000;

interface Stream {
  cursor: StreamCursor;
  /** Aborts when the stream is no longer wanted. */
  signal: AbortSignal;
  /** The `seq` of the request whose reply this stream carries, if any. */
  frame?: number;
  /** Called with each response before its body is read. It may throw. */
  check?(response: HttpResponse): Promise<void>;
}

/** How one GET ended: it was `opened`, `refused` permanently, or `failed` for a reason that may be temporary. */
interface Attempt {
  outcome: 'opened' | 'refused' | 'failed';
  failure: Failure;
}

/** Opens and resumes event streams with GET requests. Streamable HTTP has these streams up to 2025-11-25. */
export class GetStreams {
  /** The stream for notifications is closed. It should be tried again once the server answers a POST. */
  needsReopening = false;

  constructor(
    private readonly link: ServerLink,
    private readonly withSession: (headers: HeaderList) => HeaderList,
  ) {}

  /**
   * Reads the stream of the server's own requests and notifications. Resolves with the failure that ended the stream,
   * or with undefined if it never opened or the signal aborted.
   */
  async listen(signal: AbortSignal, endIfExpired: Stream['check']): Promise<Failure | undefined> {
    this.needsReopening = false;
    const cursor: StreamCursor = {};
    // A server with no route for GET answers 404 too, so a 404 to the first GET does not mean that the session expired.
    const first = await this.attempt({ cursor, signal });
    if (first.outcome !== 'opened') {
      this.needsReopening = first.failure.kind === 'auth' && this.link.authorizer?.token() === undefined;
      return undefined;
    }
    const failure = await this.resume({ cursor, signal, check: endIfExpired });
    this.needsReopening = failure !== undefined;
    return failure;
  }

  /**
   * Resumes a stream each time it ends. Resolves with the failure that stopped the retries, or undefined if the signal
   * aborted.
   */
  async resume(stream: Stream): Promise<Failure | undefined> {
    const { cursor, signal } = stream;
    for (let failures = 0; ; ) {
      const pause = Math.max(cursor.retryMs ?? DEFAULT_RETRY_MS, RETRY_RANGE_MS.min) * 2 ** failures;
      await delay(Math.min(pause, RETRY_RANGE_MS.max), undefined, { signal }).catch(() => {});
      if (signal.aborted) return undefined;
      const [idBefore, began] = [cursor.lastId, performance.now()];
      const { outcome, failure } = await this.attempt(stream);
      if (signal.aborted) return undefined;
      // A server that sends `retry` is polled for as long as it answers.
      const worked =
        cursor.retryMs !== undefined || cursor.lastId !== idBefore || performance.now() - began > HEALTHY_MS;
      failures = outcome === 'opened' && worked ? 0 : failures + 1;
      if (outcome === 'refused' || failures === MAX_FAILURES) return failure;
    }
  }

  private async attempt({ cursor, signal, frame, check }: Stream): Promise<Attempt> {
    const { link } = this;
    const headers = this.withSession([['Accept', 'text/event-stream']]);
    if (cursor.lastId) headers.push(['Last-Event-ID', cursor.lastId]);
    // Abort on the next tick, so that data which has already arrived is still read.
    const requestController = new AbortController();
    const stop = () => setImmediate(() => requestController.abort());
    signal.addEventListener('abort', stop);
    let outcome: Attempt['outcome'] = 'failed';
    try {
      // Passing `callerSignal` allows a sign-in prompt. Only a stream that carries a request's reply may cause one.
      const callerSignal = frame ? signal : undefined;
      const response = await link.send({
        method: 'GET',
        headers,
        frame,
        signal: requestController.signal,
        callerSignal,
      });
      await check?.(response);
      if (response.status === 200 && isEventStream(response)) outcome = 'opened';
      else if (response.status < 500 && ![401, 409].includes(response.status)) outcome = 'refused';
      await (outcome === 'opened' ? link.reader.read(response, { cursor }) : link.reader.recordBody(response));
      return { outcome, failure: describeMissingReply(response) };
    } catch (error) {
      const failure = toFailure(error, link.url);
      return { outcome: failure.kind === 'network' ? outcome : 'refused', failure };
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }
}
