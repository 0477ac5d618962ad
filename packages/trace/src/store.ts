import type { TraceEvent } from './events.ts';

/** Where events are stored: a file in the proxy, memory in a short command or an exported page. */
export interface EventStore {
  get(seq: number): TraceEvent | undefined;
  /** The event as its file has it, unparsed. */
  line?(seq: number): string | undefined;
  /**
   * Spares a search from reading most events. Its result takes a `seq`, and returns the same one if that event's `text`
   * may have any of these lower-case words. Otherwise it returns a later one, before which no event has any. It is
   * meant for rising `seq`.
   */
  sift?(words: string[]): (seq: number) => number;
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
