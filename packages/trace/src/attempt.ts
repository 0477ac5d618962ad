import type { EventOf, TraceEvent } from './events.ts';
import type { Facts } from './facts.ts';
import type { Placement } from './log/exchanges.ts';

const KEPT_LINES = 100;
const KEPT_WIDTH = 1000;

// A slice would keep the whole text alive.
const shorten = (text: string) => (text.length > KEPT_WIDTH ? structuredClone(text.slice(0, KEPT_WIDTH)) : text);

export interface OutputLine {
  seq: number;
  text: string;
}

/** The little that explains how the latest connection ended, kept so that a diagnosis needs no stored events. */
export class Attempt {
  start?: EventOf<'process-start'>;
  exit?: EventOf<'process-exit'>;
  /** The process's last lines of stderr and stray stdout. */
  output: OutputLine[] = [];
  /** The first request, which went to the address as given. */
  request?: EventOf<'http-request'>;
  /** The answer to the latest POST, or else to the first request. */
  response?: EventOf<'http-response'>;
  /** What that answer said, if it was no frame. */
  body?: string;
  /** The methods of the opening requests that got no reply. */
  unanswered: string[] = [];
  facts: Facts = {};
  /** The server's latest frame: whatever it printed before that, it survived. */
  lastHeard = 0;
  private awaited?: number;
  private isReady = false;
  private isOver = false;

  add(event: TraceEvent, placements: Placement[]): void {
    // What a server says while we end it is no cause.
    if (this.isOver) return;
    if (event.type === 'stderr' || event.type === 'stdout') this.addLine(event);
    else if (event.type === 'frame') {
      if (event.from === 'server') this.lastHeard = event.seq;
      if (!this.isReady && this.unanswered.length < KEPT_LINES) this.addOpening(event, placements);
    } else if (event.type === 'process-start') {
      Object.assign(this, { start: event, exit: undefined, output: [], unanswered: [] });
    } else if (event.type === 'http-request') {
      if (!this.request || event.frame) this.awaited = event.seq;
      this.request ??= event;
    } else if (event.type === 'http-response' && event.request === this.awaited) {
      Object.assign(this, { response: event, body: undefined });
    } else if (event.type === 'http-body' && event.request === this.awaited) this.body = shorten(event.text);
    else if (event.type === 'process-exit') this.exit = event;
    else if (event.type === 'investigation') this.facts = { ...this.facts, ...event.facts };
    else if (event.type === 'ready') this.isReady = true;
    else if (event.type === 'close') this.isOver = true;
  }

  private addLine(event: EventOf<'stderr' | 'stdout'>): void {
    if ('probe' in event && event.probe) return;
    this.output.push({ seq: event.seq, text: shorten(event.text) });
    if (this.output.length > KEPT_LINES) this.output.shift();
  }

  private addOpening({ from }: EventOf<'frame'>, placements: Placement[]): void {
    for (const { message, request } of placements) {
      if (from === 'server') this.unanswered = this.unanswered.filter((method) => method !== request?.message.method);
      else if (message.kind === 'request') this.unanswered.push(message.method ?? '');
    }
  }
}
