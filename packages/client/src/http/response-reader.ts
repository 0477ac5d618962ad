import type { Translatable } from '@mcp-inspect/i18n';
import { msg } from '@mcp-inspect/i18n';
import { parsePlain } from '@mcp-inspect/json';
import type { Failure } from '@mcp-inspect/protocol';
import { createFailure, looksLikeFrame, maskUrl, mediaType } from '@mcp-inspect/protocol';
import type { Content, EventFields, Recorder } from '@mcp-inspect/trace';
import { createParser } from 'eventsource-parser';
import { OVERSIZE_PREVIEW_BYTES, type TransportSink, toContent } from '../transport.ts';
import { EventLines } from './event-lines.ts';
import { type HttpResponse, readBody } from './http-client.ts';
import { HttpFailure } from './http-failure.ts';

type Head = Pick<HttpResponse, 'url' | 'status' | 'statusText' | 'headers'>;

export const isEventStream = (response: Head): boolean => mediaType(response) === 'text/event-stream';
export const needsAuthorization = ({ status }: Head): boolean => status === 401 || status === 403;

/** Builds the failure for a response that ended without a JSON-RPC reply. */
export function describeMissingReply(response: Head): Failure {
  const { status, statusText, url } = response;
  const params = { url: maskUrl(url.href), status: `${status} ${statusText}`.trim() };
  const failure = (text: Translatable) =>
    createFailure(needsAuthorization(response) ? 'auth' : 'http', text, { status });
  if (needsAuthorization(response))
    return failure(msg('http.needs-authorization', '{url} answered {status}: it needs authorization.', params));
  if (status >= 300) return failure(msg('http.error-status', '{url} answered {status}.', params));
  if (isEventStream(response))
    return failure(
      msg('http.stream-without-reply', '{url} answered {status}, but ended the stream with no reply in it.', params),
    );
  const type = mediaType(response);
  return failure(
    type
      ? msg('http.body-without-reply', '{url} answered {status}, but sent {type} with no reply in it.', {
          ...params,
          type,
        })
      : msg('http.no-reply', '{url} answered {status}, but sent no reply.', params),
  );
}

/** An event parser is fed latin1, one character per byte, so that bytes which are not UTF-8 survive it. */
export const fromLatin1 = (data: string): Content => toContent(Buffer.from(data, 'latin1'));

/** The position in an event stream, for resuming it. */
export interface StreamCursor {
  lastId?: string;
  retryMs?: number;
}

export interface ReadOptions {
  cursor?: StreamCursor;
  /** Gets the named events that are not frames. */
  onEvent?(name: string, data: string): void;
}

export function bodyEvent({ seq, scrub }: Pick<HttpResponse, 'seq' | 'scrub'>, content: Content): EventFields {
  const text = scrub(content.text);
  return { type: 'http-body', request: seq, ...(text === content.text ? content : { text }) };
}

/** Reads a response's body, JSON or events, into frames. Anything else is recorded as `http-body`. */
export class ResponseReader {
  constructor(
    private readonly recorder: Recorder,
    private readonly sink: Pick<TransportSink, 'frame'>,
  ) {}

  async read(response: HttpResponse, options: ReadOptions = {}): Promise<void> {
    // The WWW-Authenticate header explains a 401, so its body is not treated as a reply.
    if (needsAuthorization(response)) return this.recordBody(response);
    if (isEventStream(response)) return this.readEvents(response, options);
    const content = await this.readWhole(response);
    const value = parsePlain(content.text);
    const isBrokenFrame = value === undefined && response.status === 200 && mediaType(response) === 'application/json';
    if (content.text && (looksLikeFrame(value) || isBrokenFrame))
      this.sink.frame({ content, value, http: response.seq });
    else this.record(response, content);
  }

  /** Records a body as `http-body`, even if it is JSON-RPC. */
  async recordBody(response: HttpResponse): Promise<void> {
    this.record(response, await this.readWhole(response));
  }

  /**
   * Delivers the body as a frame if `isReply` accepts it, and resolves with true. Otherwise it only records the body.
   */
  async readReply(response: HttpResponse, isReply: (value: unknown) => boolean): Promise<boolean> {
    const content = await this.readWhole(response);
    const value = parsePlain(content.text);
    const isFrame = isReply(value);
    if (isFrame) this.sink.frame({ content, value, http: response.seq });
    else this.record(response, content);
    return isFrame;
  }

  /**
   * If the body is interrupted, the part that arrived is recorded. If the body is too large, only its start is
   * recorded.
   */
  private async readWhole(response: HttpResponse): Promise<Content> {
    const chunks: Buffer[] = [];
    async function* collectChunks() {
      for await (const chunk of response.body) {
        chunks.push(chunk);
        yield chunk;
      }
    }
    try {
      return toContent(await readBody({ body: collectChunks() }));
    } catch (error) {
      const isTooLarge = error instanceof HttpFailure && error.failure.kind === 'limit';
      this.record(response, toContent(Buffer.concat(chunks, isTooLarge ? OVERSIZE_PREVIEW_BYTES : undefined)));
      throw error;
    }
  }

  private record(response: HttpResponse, content: Content): void {
    if (content.text) this.recorder.record(bodyEvent(response, content));
  }

  private async readEvents({ seq, body }: HttpResponse, { cursor = {}, onEvent }: ReadOptions): Promise<void> {
    let ending: 'closed' | 'broken' | undefined;
    const recordEvent = (sseEvent: string | undefined, data: string, sseId?: string) =>
      this.recorder.record({ type: 'http-body', request: seq, sseEvent, sseId, ...fromLatin1(data) });
    const parser = createParser({
      onEvent: ({ event = 'message', data, id }) => {
        lines.resetSize();
        const sseId = id && fromLatin1(id).text;
        // An incomplete event must not move the cursor, so that the server sends the whole event again.
        const isIncomplete = ending && (ending === 'broken' || cursor.lastId) && parsePlain(data) === undefined;
        if (isIncomplete) return recordEvent(event, data, sseId);
        if (sseId !== undefined) cursor.lastId = sseId || undefined;
        const unfinished = ending === 'closed' || undefined;
        if (event === 'message' && data)
          return this.sink.frame({ content: fromLatin1(data), http: seq, sseId, unfinished });
        recordEvent(event, event === 'endpoint' ? maskUrl(data) : data, sseId);
        onEvent?.(event, fromLatin1(data).text);
      },
      onRetry: (ms) => {
        cursor.retryMs = ms;
        recordEvent('retry', String(ms));
      },
      onComment: (comment) => recordEvent(':', comment),
      onError: ({ line }) => recordEvent(undefined, line ?? ''),
    });
    const lines = new EventLines(parser.feed);
    try {
      for await (const chunk of body) lines.push(chunk.toString('latin1'));
      ending = 'closed';
    } catch (error) {
      if (!(error instanceof HttpFailure)) ending = 'broken';
      throw error;
    } finally {
      // A last event with no blank line after it would otherwise be lost.
      if (ending) parser.feed('\n\n');
    }
  }
}
