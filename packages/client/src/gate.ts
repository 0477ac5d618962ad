import type { Message } from '@mcp-inspect/protocol/message';
import type { FrameFields } from '@mcp-inspect/trace/events';
import { within } from './waiting.ts';

/** What goes on the wire when a hold ends: the frame, its edit, or an answer that travels the other way. */
export interface Released {
  frame: FrameFields;
  /** The `frame` event that stands for it. */
  seq: number;
}

export interface Hold {
  /** The event that opened its row or joined it. */
  seq: number;
  /** Undefined if the frame was dropped. */
  released: Promise<Released | undefined>;
}

/** Stands between the two sides, and may stop a frame for a person to decide on. */
export interface Gate {
  /** Records a frame that it holds; any other is the caller's to record and send. `signal` drops it. */
  hold(frame: FrameFields, messages: Message[], signal?: AbortSignal): Hold | undefined;
}

/** The frames that one connection has at a gate. */
export class Holds {
  private readonly open = new Set<Promise<void>>();
  private count = 0;

  /** `settled` resolves when the frame has been dealt with. */
  add(settled: Promise<void>): Promise<void> {
    this.count++;
    this.open.add(settled);
    return settled.finally(() => this.open.delete(settled));
  }

  /** Runs `action` once the frames that are held now have been dealt with. */
  after(action: () => void): void {
    if (this.open.size === 0) action();
    else void Promise.all(this.open).then(action);
  }

  /** Like `within`, but the time starts again after any hold. */
  async within<Value>(promise: Promise<Value>, ms: number): Promise<Value | undefined> {
    const wrapped = promise.then((value) => ({ value }));
    for (;;) {
      const settledBefore = this.count - this.open.size;
      const outcome = await within(wrapped, ms);
      if (outcome || this.count === settledBefore) return outcome?.value;
    }
  }
}
