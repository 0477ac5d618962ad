import { startOf } from '@mcp-inspect/json';
import type { EventOf, TraceEvent } from './events.ts';
import type { Facts } from './facts.ts';
import { HttpHistory } from './http-history.ts';
import type { Placement } from './log/exchanges.ts';

const MAX_LINES = 100;
const MAX_LINE_LENGTH = 1000;

// Copy it: a substring would keep the whole text in memory.
const shorten = (text: string) =>
  text.length > MAX_LINE_LENGTH ? structuredClone(startOf(text, MAX_LINE_LENGTH)) : text;

export interface OutputLine {
  seq: number;
  text: string;
}

/** The events that explain how the latest connection ended. They stay in memory, so a diagnosis needs no store. */
export class Attempt {
  start?: EventOf<'process-start'>;
  exit?: EventOf<'process-exit'>;
  /** The process's last lines of stderr and stray stdout. */
  output: OutputLine[] = [];
  /** The first request, which went to the address as given. */
  request?: EventOf<'http-request'>;
  /** The response to the latest POST, or else to the first request. */
  response?: EventOf<'http-response'>;
  readonly http = new HttpHistory();
  /** The methods of the handshake requests that got no reply. */
  unanswered: string[] = [];
  facts: Facts = {};
  /** The server was still running at this frame, so earlier output does not explain why it ended. */
  lastServerFrameSeq = 0;
  private awaitedRequest?: number;
  private isReady = false;
  private isClosed = false;

  add(event: TraceEvent, placements: Placement[]): void {
    // Output after the connection closed cannot be the cause.
    if (this.isClosed) return;
    this.http.add(event, placements);
    if (event.type === 'stderr' || event.type === 'stdout') this.addLine(event);
    else if (event.type === 'frame') {
      if (event.byTap && event.from === 'server') return;
      if (event.from === 'server') this.lastServerFrameSeq = event.seq;
      if (!this.isReady && this.unanswered.length < MAX_LINES) this.trackHandshake(event, placements);
    } else if (event.type === 'process-start') {
      Object.assign(this, { start: event, exit: undefined, output: [], unanswered: [] });
    } else if (event.type === 'http-request') {
      if (!this.request || event.frame) this.awaitedRequest = event.seq;
      this.request ??= event;
    } else if (event.type === 'http-response' && event.request === this.awaitedRequest) this.response = event;
    else if (event.type === 'process-exit') this.exit = event;
    else if (event.type === 'investigation') this.facts = { ...this.facts, ...event.facts };
    else if (event.type === 'ready') this.isReady = true;
    else if (event.type === 'close') this.isClosed = true;
  }

  private addLine(event: EventOf<'stderr' | 'stdout'>): void {
    if ('probe' in event && event.probe) return;
    this.output.push({ seq: event.seq, text: shorten(event.text) });
    if (this.output.length > MAX_LINES) this.output.shift();
  }

  private trackHandshake({ from }: EventOf<'frame'>, placements: Placement[]): void {
    for (const { message, request } of placements) {
      if (from === 'server') this.unanswered = this.unanswered.filter((method) => method !== request?.message.method);
      else if (message.kind === 'request') this.unanswered.push(message.method ?? '');
    }
  }
}
