import type { Message } from '@mcp-inspect/protocol';
import type { FrameFields } from '@mcp-inspect/trace';
import { withTimeout } from './waiting.ts';

/** What is sent when a hold ends: the frame, an edited frame, or a reply written by the user. */
export interface Released {
  frame: FrameFields;
  /** The `seq` of its `frame` event. */
  seq: number;
}

export interface Hold {
  /** The `seq` of the held frame's event. A held reply has no `frame` event yet, so its `hold` event is used. */
  seq: number;
  /** Resolves with undefined if the frame was dropped. */
  released: Promise<Released | undefined>;
}

/** Sees every frame in both directions, and may hold one until the user releases it. */
export interface Gate {
  /**
   * If the gate holds the frame, the gate records it. Otherwise the caller records and sends it. Aborting `signal`
   * drops a held frame.
   */
  hold(frame: FrameFields, messages: Message[], signal?: AbortSignal): Hold | undefined;
}

/** The held frames of one connection. */
export class Holds {
  private readonly open = new Set<Promise<void>>();
  private totalAdded = 0;

  /** `settled` resolves when the frame has been delivered or dropped. */
  add(settled: Promise<void>): Promise<void> {
    this.totalAdded++;
    this.open.add(settled);
    return settled.finally(() => this.open.delete(settled));
  }

  /** Runs `action` once the frames that are held now have been delivered or dropped. */
  after(action: () => void): void {
    if (this.open.size === 0) action();
    else void Promise.all(this.open).then(action);
  }

  /** Like `withTimeout`, but the timeout restarts if any frame was held during the wait. */
  async withTimeout<Value>(promise: Promise<Value>, ms: number): Promise<Value | undefined> {
    const wrapped = promise.then((value) => ({ value }));
    for (;;) {
      const settledBefore = this.totalAdded - this.open.size;
      const outcome = await withTimeout(wrapped, ms);
      if (outcome || this.totalAdded === settledBefore) return outcome?.value;
    }
  }
}
