import type { Message } from '@mcp-inspect/protocol';
import type { EventFields, FrameFields, TraceEvent } from './events.ts';

/** `messages` is the parsed frame, so that listeners need not parse it again. */
export type EventListener = (event: TraceEvent, messages?: Message[]) => void;

/** Numbers and times events, and passes them to the listeners. */
export class Recorder {
  private readonly listeners: EventListener[] = [];
  private readonly began = performance.now();
  private lastSeq = 0;
  private sharedT?: number;

  /** A tap records after forwarding, so it passes a clock that returns the time of forwarding. */
  constructor(private readonly now = () => performance.now()) {}

  listen(listener: EventListener): void {
    this.listeners.push(listener);
  }

  /** The `t` that an event would get now. */
  get t(): number {
    return this.sharedT ?? Math.round((this.now() - this.began) * 100) / 100;
  }

  /** Gives one time to all that `read` records. It arrived together, however long we take over it. */
  atOnce(read: () => void): void {
    this.sharedT = this.t;
    try {
      read();
    } finally {
      this.sharedT = undefined;
    }
  }

  /** Returns the event's `seq`. */
  record(fields: EventFields, messages?: Message[]): number {
    return this.pass({ seq: ++this.lastSeq, t: this.t, ...fields }, messages);
  }

  /** As `record`, for a frame that a transport has read. In a flood, naming each field is much faster than a spread. */
  recordReceived({ type, from, text, base64, eol, http, sseId, unfinished }: FrameFields, messages: Message[]): number {
    const seq = ++this.lastSeq;
    return this.pass({ seq, t: this.t, type, from, text, base64, eol, http, sseId, unfinished }, messages);
  }

  private pass(event: TraceEvent, messages?: Message[]): number {
    for (const listener of this.listeners) listener(event, messages);
    return event.seq;
  }
}
