import { parsePlain } from '@mcp-inspect/json/plain';
import type { Failure } from '@mcp-inspect/protocol/failure';
import { mediaType } from '@mcp-inspect/protocol/headers';
import { maskUrl } from '@mcp-inspect/protocol/mask';
import { looksLikeFrame } from '@mcp-inspect/protocol/message';
import type { Content, EventFields } from '@mcp-inspect/trace/events';
import type { Recorder } from '@mcp-inspect/trace/recorder';
import { createParser } from 'eventsource-parser';
import { frameTooLarge, MAX_FRAME_BYTES, type TransportSink, toContent } from '../transport.ts';
import { type HttpResponse, readBody } from './http-client.ts';
import { HttpFailure } from './http-failure.ts';

type Head = Pick<HttpResponse, 'url' | 'status' | 'statusText' | 'headers'>;

export const isEventStream = (response: Head): boolean => mediaType(response) === 'text/event-stream';
export const needsAuthorization = ({ status }: Head): boolean => status === 401 || status === 403;

/** Why a response that has been read to its end held no reply. */
export function describeMissingReply(response: Head): Failure {
  const { status, statusText, url } = response;
  const answered = `${maskUrl(url.href)} answered ${status} ${statusText}`;
  if (needsAuthorization(response)) return { kind: 'auth', status, message: `${answered}: it wants authorization.` };
  if (status >= 300) return { kind: 'http', status, message: `${answered}.` };
  const content = isEventStream(response) ? 'ended the stream' : `sent ${mediaType(response) ?? 'nothing'}`;
  return { kind: 'http', status, message: `${answered}, but ${content} with no reply in it.` };
}

/** An event parser is fed latin1, one character per byte, so that bytes which are not UTF-8 survive it. */
export const fromLatin1 = (data: string): Content => toContent(Buffer.from(data, 'latin1'));

/** How far an event stream has come, for taking it up again. */
export interface StreamCursor {
  lastId?: string;
  retryMs?: number;
}

export interface ReadOptions {
  cursor?: StreamCursor;
  /** Gets the named events that are no frames. */
  onEvent?(name: string, data: string): void;
}

export function bodyEvent({ seq, scrub }: Pick<HttpResponse, 'seq' | 'scrub'>, content: Content): EventFields {
  const text = scrub(content.text);
  return { type: 'http-body', request: seq, ...(text === content.text ? content : { text }) };
}

/** Reads a response's body, JSON or events, into frames; what is no frame goes to the trace as it is. */
export class ResponseReader {
  constructor(
    private readonly recorder: Recorder,
    private readonly sink: Pick<TransportSink, 'frame'>,
  ) {}

  async read(response: HttpResponse, options: ReadOptions = {}): Promise<void> {
    // The reason for a 401 is the challenge, whatever JSON comes with it.
    if (needsAuthorization(response)) return this.keep(response);
    if (isEventStream(response)) return this.readEvents(response, options);
    const content = toContent(await readBody(response));
    const value = parsePlain(content.text);
    const isBrokenFrame = value === undefined && response.status === 200 && mediaType(response) === 'application/json';
    if (content.text && (looksLikeFrame(value) || isBrokenFrame))
      this.sink.frame({ content, value, http: response.seq });
    else this.record(response, content);
  }

  /** Records a body as no frame, whatever it holds. */
  async keep(response: HttpResponse): Promise<void> {
    this.record(response, toContent(await readBody(response)));
  }

  private record(response: HttpResponse, content: Content): void {
    if (content.text) this.recorder.record(bodyEvent(response, content));
  }

  private async readEvents({ seq, body }: HttpResponse, { cursor = {}, onEvent }: ReadOptions): Promise<void> {
    let unfinishedBytes = 0;
    let ending: 'closed' | 'broken' | undefined;
    const keep = (sseEvent: string | undefined, data: string, sseId?: string) =>
      this.recorder.record({ type: 'http-body', request: seq, sseEvent, sseId, ...fromLatin1(data) });
    const parser = createParser({
      onEvent: ({ event = 'message', data, id }) => {
        unfinishedBytes = 0;
        const sseId = id && fromLatin1(id).text;
        // Half an event must not move the cursor: the server sends it again, whole.
        const isTorn = ending && (ending === 'broken' || cursor.lastId) && parsePlain(data) === undefined;
        if (isTorn) return keep(event, data, sseId);
        if (sseId !== undefined) cursor.lastId = sseId || undefined;
        if (event === 'message' && data) return this.sink.frame({ content: fromLatin1(data), http: seq, sseId });
        keep(event, event === 'endpoint' ? maskUrl(data) : data, sseId);
        onEvent?.(event, fromLatin1(data).text);
      },
      onRetry: (ms) => {
        cursor.retryMs = ms;
        keep('retry', String(ms));
      },
      onComment: (comment) => keep(':', comment),
      onError: ({ line }) => keep(undefined, line ?? ''),
    });
    try {
      for await (const chunk of body) {
        unfinishedBytes += chunk.length;
        if (unfinishedBytes > MAX_FRAME_BYTES) throw new HttpFailure(frameTooLarge());
        parser.feed(chunk.toString('latin1'));
      }
      ending = 'closed';
    } catch (error) {
      if (!(error instanceof HttpFailure)) ending = 'broken';
      throw error;
    } finally {
      // A last event with no blank line after it would be dropped unseen.
      if (ending) parser.feed('\n\n');
    }
  }
}
