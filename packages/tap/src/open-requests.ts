import { idKey, type Message, otherSide, retypedId } from '@mcp-inspect/protocol/message';
import type { FrameFields, TraceEvent } from '@mcp-inspect/trace/events';
import { partyOf } from '@mcp-inspect/trace/log/exchanges';
import type { Recorder } from '@mcp-inspect/trace/recorder';

export interface OpenRequest extends Pick<FrameFields, 'from' | 'scope'> {
  seq: number;
  message: Message;
  seenAt: number;
}

/** The requests that still wait. A tap may run for weeks, so it keeps these and no whole conversation. */
export class OpenRequests {
  private readonly byId = new Map<string, OpenRequest>();

  /** `onAnswer` is told of each reply that ends one. */
  constructor(
    recorder: Recorder,
    private readonly onAnswer?: (request: Message, reply: Message) => void,
  ) {
    recorder.listen((event, messages = []) => this.add(event, messages));
  }

  all(): OpenRequest[] {
    return [...this.byId.values()];
  }

  answeredBy(frame: FrameFields, { kind, id }: Message): OpenRequest | undefined {
    if (kind !== 'response' || id === undefined) return undefined;
    const asker = partyOf(frame, otherSide(frame.from));
    return this.byId.get(asker + id) ?? this.byId.get(asker + retypedId(id));
  }

  private add(event: TraceEvent, messages: Message[]): void {
    if (event.type === 'connect') this.byId.clear();
    if (event.type === 'abandon') for (const open of this.all()) if (open.seq === event.request) this.forget(open);
    if (event.type !== 'frame') return;
    const { seq, from, scope } = event;
    for (const message of messages) {
      const answered = this.answeredBy(event, message);
      if (answered) {
        this.forget(answered);
        this.onAnswer?.(answered.message, message);
      } else if (message.kind === 'request') {
        this.byId.set(partyOf(event, from) + message.id, { seq, from, scope, message, seenAt: performance.now() });
      } else if (message.method === 'notifications/cancelled') {
        this.byId.delete(partyOf(event, from) + idKey(message.params.requestId));
      }
    }
  }

  private forget(request: OpenRequest): void {
    this.byId.delete(partyOf(request, request.from) + request.message.id);
  }
}
