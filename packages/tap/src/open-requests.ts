import { idKey, type Message, RequestMap } from '@mcp-inspect/protocol';
import type { FrameFields, Recorder, TraceEvent } from '@mcp-inspect/trace';

export interface OpenRequest extends Pick<FrameFields, 'from' | 'scope'> {
  seq: number;
  message: Message;
  seenAt: number;
}

/** The requests that wait for a reply. A tap may run for weeks, so it does not keep the whole conversation. */
export class OpenRequests {
  private readonly byId = new RequestMap<OpenRequest>();

  /** `onAnswer` is called for each reply to an open request. */
  constructor(
    recorder: Recorder,
    private readonly onAnswer?: (request: Message, reply: Message, frame: FrameFields) => void,
  ) {
    recorder.listen((event, messages = []) => this.add(event, messages));
  }

  all(): OpenRequest[] {
    return this.byId.values();
  }

  answeredBy(frame: FrameFields, reply: Message): OpenRequest | undefined {
    return this.byId.answeredBy(frame, reply);
  }

  private add(event: TraceEvent, messages: Message[]): void {
    if (event.type === 'connect') this.byId.clear();
    if (event.type === 'abandon') {
      for (const open of this.all()) if (open.seq === event.request) this.byId.delete(open, open.message.id);
    }
    if (event.type !== 'frame') return;
    const { seq, from, scope } = event;
    for (const message of messages) {
      const answered = this.byId.takeAnsweredBy(event, message);
      if (answered) {
        this.onAnswer?.(answered.message, message, event);
      } else if (message.kind === 'request') {
        this.byId.set(event, message.id, { seq, from, scope, message, seenAt: performance.now() });
      } else if (message.method === 'notifications/cancelled') {
        this.byId.delete(event, idKey(message.params.requestId));
      }
    }
  }
}
