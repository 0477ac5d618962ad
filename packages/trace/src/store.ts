import type { TraceEvent } from './events.ts';

/** Where events are stored: a file in the proxy, memory in a short command or an exported page. */
export interface EventStore {
  get(seq: number): TraceEvent | undefined;
  /** The event as its file has it, unparsed. */
  line?(seq: number): string | undefined;
  /**
   * A quick test of whether an event's `text` may have any of these lower-case words. It is meant for rising `seq`, and
   * spares a search from reading most events.
   */
  sift?(words: string[]): (seq: number) => boolean;
}

export class MemoryStore implements EventStore {
  private readonly events = new Map<number, TraceEvent>();

  append(event: TraceEvent): void {
    this.events.set(event.seq, event);
  }

  get(seq: number): TraceEvent | undefined {
    return this.events.get(seq);
  }
}
