import { type HostProfile, lengthForHost } from '@mcp-inspect/apps';
import { objectText } from '@mcp-inspect/json';
import type { Channel } from './channel.ts';
import { closePartialJson } from './partial-json.ts';

const REPLAY_STEPS = 20;
const PARTIAL_EVERY_MS = 100;

/** How far a tool call has come. Everything but `cancelled`, which is a reason, is exact JSON. */
export interface ToolCall {
  /** The start of the arguments, while a model writes them. */
  partial?: string;
  input?: string;
  result?: string;
  cancelled?: string;
}

/** Tells a view about its call in the specified order: partial inputs, the input once, then one ending. */
export class Delivery {
  private readonly channel: Channel;
  private readonly options: { profile: HostProfile; replaysInput?: boolean };
  private call: ToolCall = {};
  private stage: 'stopped' | 'partial' | 'input' | 'ended' = 'stopped';
  private lastPartial?: string;
  private replayed = 0;
  private pause?: ReturnType<typeof setTimeout>;

  constructor(channel: Channel, options: Delivery['options']) {
    this.channel = channel;
    this.options = options;
  }

  start(): void {
    this.stage = 'partial';
    this.lastPartial = undefined;
    this.replayed = this.options.replaysInput ? 0 : REPLAY_STEPS;
    this.advance();
  }

  stop(): void {
    this.stage = 'stopped';
  }

  update(call: ToolCall): void {
    this.call = call;
    this.advance();
  }

  private advance(): void {
    const { partial, input, result, cancelled } = this.call;
    if (this.stage === 'partial' && !this.pause) {
      if (input === undefined) {
        if (partial !== undefined && cancelled === undefined) this.sendPartial(partial);
      } else if (this.replayed < REPLAY_STEPS) {
        this.sendPartial(input.slice(0, Math.ceil((input.length * ++this.replayed) / (REPLAY_STEPS + 1))));
      } else {
        this.stage = 'input';
        this.channel.notify('ui/notifications/tool-input', objectText({ arguments: input }));
      }
    }
    if (cancelled !== undefined && (this.stage === 'input' || (this.stage === 'partial' && input === undefined))) {
      this.stage = 'ended';
      this.channel.notify('ui/notifications/tool-cancelled', JSON.stringify({ reason: cancelled }));
    } else if (result !== undefined && this.stage === 'input') {
      this.stage = 'ended';
      const { maxResultLength } = this.options.profile;
      if (!maxResultLength || lengthForHost(result) <= maxResultLength) {
        this.channel.notify('ui/notifications/tool-result', result);
      }
    }
  }

  private sendPartial(start: string): void {
    const closed = closePartialJson(start);
    const isNew = closed !== undefined && closed !== this.lastPartial;
    if (isNew) {
      this.lastPartial = closed;
      this.channel.notify('ui/notifications/tool-input-partial', objectText({ arguments: closed }));
    } else if (this.call.input === undefined) {
      return;
    }
    this.pause = setTimeout(
      () => {
        this.pause = undefined;
        this.advance();
      },
      isNew ? PARTIAL_EVERY_MS : 0,
    );
  }
}
