import type { FrameFields } from '@mcp-inspect/trace/events';
import type { Message } from '@mcp-inspect/trace/message';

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
