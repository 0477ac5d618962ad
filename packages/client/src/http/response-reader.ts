import { parsePlain } from '@mcp-inspect/json/plain';
import { type Failure, headerValue } from '@mcp-inspect/trace/events';
import { maskUrl } from '@mcp-inspect/trace/mask';
import { looksLikeFrame } from '@mcp-inspect/trace/message';
import type { Recorder } from '@mcp-inspect/trace/recorder';
import { createParser } from 'eventsource-parser';
import { FRAME_TOO_LARGE, MAX_FRAME_BYTES, type TransportSink, toContent } from '../transport.ts';
import { HttpFailure, type HttpResponse, readBody } from './http-client.ts';

const mediaType = ({ headers }: HttpResponse) =>
  headerValue(headers, 'content-type')?.split(';')[0]?.trim().toLowerCase();

export const isEventStream = (response: HttpResponse): boolean => mediaType(response) === 'text/event-stream';
export const needsAuthorization = ({ status }: HttpResponse): boolean => status === 401 || status === 403;

/** Why a response that has been read to its end held no reply. */
export function describeMissingReply(response: HttpResponse): Failure {
  const { status, body, url } = response;
  const answered = `${maskUrl(url.href)} answered ${status} ${body.statusMessage}`;
  if (needsAuthorization(response)) return { kind: 'auth', status, message: `${answered}: it wants authorization.` };
  if (status >= 300) return { kind: 'http', status, message: `${answered}.` };
  const content = isEventStream(response) ? 'ended the stream' : `sent ${mediaType(response) ?? 'nothing'}`;
  return { kind: 'http', status, message: `${answered}, but ${content} with no reply in it.` };
}

/** Reads a response's body, JSON or events, into frames; what is no frame goes to the trace as it is. */
export class ResponseReader {
  constructor(
    private readonly recorder: Recorder,
    private readonly sink: Pick<TransportSink, 'frame'>,
  ) {}

  /** `onEvent` gets the named events that are no frames. */
  async read(response: HttpResponse, onEvent?: (name: string, data: string) => void): Promise<void> {
    if (isEventStream(response)) return this.readEvents(response, onEvent);
    const content = toContent(await readBody(response));
    if (!content.text) return;
    const value = parsePlain(content.text);
    const isBrokenFrame = value === undefined && response.status === 200 && mediaType(response) === 'application/json';
    // The reason for a 401 is the challenge, whatever JSON comes with it.
    const isFrame = (looksLikeFrame(value) || isBrokenFrame) && !needsAuthorization(response);
    if (isFrame) this.sink.frame({ content, value, http: response.seq });
    else this.recorder.record({ type: 'http-body', request: response.seq, ...content });
  }

  private async readEvents({ seq, body }: HttpResponse, onEvent?: (name: string, data: string) => void): Promise<void> {
    let unfinishedBytes = 0;
    // The parser is fed latin1, one character per byte, so that bytes which are not UTF-8 survive it.
    const decode = (data: string) => toContent(Buffer.from(data, 'latin1'));
    const keep = (sseEvent: string | undefined, data: string) =>
      this.recorder.record({ type: 'http-body', request: seq, sseEvent, ...decode(data) });
    const parser = createParser({
      onEvent: ({ event = 'message', data }) => {
        unfinishedBytes = 0;
        if (event === 'message' && data) return this.sink.frame({ content: decode(data), http: seq });
        keep(event, event === 'endpoint' ? maskUrl(data) : data);
        onEvent?.(event, decode(data).text);
      },
      onComment: (comment) => keep(':', comment),
      onError: ({ line }) => keep(undefined, line ?? ''),
    });
    for await (const chunk of body) {
      unfinishedBytes += chunk.length;
      if (unfinishedBytes > MAX_FRAME_BYTES) throw new HttpFailure(FRAME_TOO_LARGE);
      parser.feed(chunk.toString('latin1'));
    }
    // A last event with no blank line after it would be dropped unseen.
    parser.feed('\n\n');
  }
}
