import type { ServerResponse } from 'node:http';
import { fromLatin1, MAX_FRAME_BYTES } from '@mcp-inspect/client';
import { formatBytes, msg } from '@mcp-inspect/i18n';
import { maskUrl, readFrame } from '@mcp-inspect/protocol';
import type { FrameFields } from '@mcp-inspect/trace';
import { note } from '@mcp-inspect/trace';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { eventEnds } from '../boundaries.ts';
import { Relay } from '../relay.ts';
import type { TapSession } from '../tap-session.ts';
import { toTapPath } from './headers.ts';
import type { UpstreamResponse } from './upstream.ts';

export interface StreamContext {
  tapSession: TapSession;
  scope: number;
  /** Aborts when the host disconnects. */
  signal: AbortSignal;
  /** Set if this may be the stream of the HTTP+SSE transport. Called before the host receives the endpoint. */
  onEndpoint?: (path: string) => void;
  /** Sends an answer written by hand to the server. */
  answerServer(text: string, seq: number): void;
}

const isFrame = ({ event = 'message', data }: EventSourceMessage) => event === 'message' && data !== '';

function parseEvent(unit: Buffer): EventSourceMessage | undefined {
  let parsed: EventSourceMessage | undefined;
  const onEvent = (event: EventSourceMessage) => {
    parsed = event;
  };
  createParser({ onEvent }).feed(`${unit.toString('latin1')}\n`);
  return parsed;
}

function eventBytes(event: string, data: string, id?: string): Buffer {
  const lines = data.split(/\r\n?|\n/).map((line) => `data: ${line}\n`);
  return Buffer.from(`event: ${event}\n${id === undefined ? '' : `id: ${fromLatin1(id).text}\n`}${lines.join('')}\n`);
}

/** Forwards server-sent events to the host. It buffers whole events only while a breakpoint is set. */
export class EventStream {
  readonly relay: Relay;
  private awaitsEndpoint: boolean;
  private unfinishedBytes = 0;
  private readonly parser = createParser({
    onEvent: (event) => this.record(event),
    onComment: (comment) => this.recordNonFrame(':', comment),
    onError: ({ line }) => this.recordNonFrame(undefined, line ?? ''),
  });

  constructor(
    private readonly answer: UpstreamResponse,
    toHost: ServerResponse,
    private readonly context: StreamContext,
  ) {
    this.awaitsEndpoint = context.onEndpoint !== undefined;
    this.relay = new Relay(answer.response, toHost, {
      findEnds: eventEnds(),
      shouldBuffer: () => this.awaitsEndpoint || context.tapSession.breakpoints.isActive,
      take: (unit) => this.take(unit),
      passed: (bytes) => this.feed(bytes),
    });
  }

  send(text: string, id?: string): void {
    this.relay.insert(eventBytes('message', text, id));
  }

  private take(unit: Buffer): Promise<void> | undefined {
    const event = parseEvent(unit);
    if (!event) return undefined;
    const isEndpoint = this.awaitsEndpoint && event.event === 'endpoint';
    this.awaitsEndpoint = false;
    if (isEndpoint) return this.takeEndpoint(event);
    if (!isFrame(event)) return undefined;
    const frame = this.frameOf(event);
    const { tapSession, signal, answerServer } = this.context;
    return tapSession.breakpoints.hold(frame, readFrame(frame.text), signal)?.released.then((released) => {
      if (released?.frame.from === 'client') answerServer(released.frame.text, released.seq);
      else if (released?.frame.byHand) this.send(released.frame.text, event.id);
      else if (released) this.relay.insert(unit);
    });
  }

  /** Rewrites an absolute URL as a path. Otherwise the host would bypass the tap, or refuse the other origin. */
  private takeEndpoint(event: EventSourceMessage): Promise<void> | undefined {
    const given = fromLatin1(event.data).text;
    const path = toTapPath(given, this.answer.url);
    this.context.onEndpoint?.(path);
    if (path === given) return undefined;
    this.record(event);
    this.relay.insert(eventBytes('endpoint', path, event.id));
    return Promise.resolve();
  }

  private feed(bytes: Buffer): void {
    this.unfinishedBytes += bytes.length;
    this.parser.feed(bytes.toString('latin1'));
    if (this.unfinishedBytes <= MAX_FRAME_BYTES) return;
    this.parser.reset();
    this.unfinishedBytes = 0;
    const text = msg(
      'tap.event-too-large',
      'The server sent an event of more than {limit}. It was forwarded, but not recorded.',
      { limit: formatBytes(MAX_FRAME_BYTES) },
    );
    this.context.tapSession.recorder.record(note(text));
  }

  private frameOf({ data, id }: EventSourceMessage): FrameFields {
    const { answer, context } = this;
    return { type: 'frame', from: 'server', ...fromLatin1(data), http: answer.seq, sseId: id, scope: context.scope };
  }

  private record(event: EventSourceMessage): void {
    this.unfinishedBytes = 0;
    if (!isFrame(event)) {
      this.recordNonFrame(
        event.event ?? 'message',
        event.event === 'endpoint' ? maskUrl(event.data) : event.data,
        event.id,
      );
      return;
    }
    const frame = this.frameOf(event);
    this.context.tapSession.recorder.record(frame, readFrame(frame.text));
  }

  private recordNonFrame(sseEvent: string | undefined, data: string, id?: string): void {
    this.unfinishedBytes = 0;
    this.context.tapSession.recorder.record({
      type: 'http-body',
      request: this.answer.seq,
      sseEvent,
      sseId: id && fromLatin1(id).text,
      ...fromLatin1(data),
    });
  }
}
