// What a model answered, derived from a trace's events. A live session and an opened file go through the same code.
import type { EventOf, TraceEvent, TraceView } from '@mcp-inspect/trace';
import { TurnReader } from './formats/turn-reader.ts';
import type { ModelFailure, Turn } from './types.ts';

export interface ModelExchange
  extends Pick<EventOf<'model-request'>, 'seq' | 'provider' | 'api' | 'model' | 'url' | 'purpose'> {
  /** Its row in the log. */
  row: number;
  /** The answer so far. */
  turn: Turn;
  /** False while it runs, and in a trace whose process was killed during it. */
  hasEnded: boolean;
  failure?: ModelFailure;
  /** Set while it waits to be sent again. `attempt` counts the attempts that have failed. */
  retry?: { attempt: number; failure: ModelFailure; delayMs: number };
  /** Until its end, or else until its latest event. */
  durationMs: number;
}

/** A finished exchange that is dropped from memory is read from the trace again. */
const MAX_KEPT = 2000;

class ExchangeReader {
  lastEntry = 0;
  private state: Omit<ModelExchange, 'turn'>;
  private reader?: TurnReader;
  private known?: ModelExchange;
  private attempts = 0;
  private readonly began: number;

  constructor({ seq, t, provider, api, model, url, purpose }: EventOf<'model-request'>, row: number) {
    this.began = t;
    this.state = { seq, provider, api, model, url, purpose, row, hasEnded: false, durationMs: 0 };
  }

  add(event: TraceEvent): void {
    const { state } = this;
    if (state.hasEnded) return;
    this.known = undefined;
    state.durationMs = Math.round(event.t - this.began);
    state.retry = undefined;
    if (event.type === 'model-response') {
      this.reader = event.status < 300 ? new TurnReader(state.api, state.model, state.seq) : undefined;
    } else if (event.type === 'model-body') this.reader?.feed(event.text);
    else if (event.type === 'model-retry') {
      this.reader = undefined;
      state.retry = { attempt: ++this.attempts, failure: event.failure, delayMs: event.delayMs };
    } else if (event.type === 'model-end') {
      this.reader?.end();
      this.state = { ...state, hasEnded: true, failure: event.failure };
      this.exchange();
      this.reader = undefined;
    }
  }

  exchange(): ModelExchange {
    this.known ??= { ...this.state, turn: this.reader?.turn() ?? { text: '', reasoning: '', calls: [] } };
    return this.known;
  }
}

const readersByView = new WeakMap<TraceView, Map<number, ExchangeReader>>();

/** The exchange that began with the `model-request` at `seq`. Each call reads only the events that are new. */
export function modelExchange(view: TraceView, seq: number): ModelExchange | undefined {
  const { rows } = view.conversation;
  const row = rows.rowOf(seq);
  const readers = readersByView.get(view) ?? new Map<number, ExchangeReader>();
  readersByView.set(view, readers);
  let reader = readers.get(seq);
  if (!reader) {
    const request = row ? view.store.get(seq) : undefined;
    if (request?.type !== 'model-request') return undefined;
    reader = new ExchangeReader(request, row);
    readers.set(seq, reader);
    if (readers.size > MAX_KEPT) readers.delete(readers.keys().next().value as number);
  }
  for (const entry of rows.entriesAfter(row, reader.lastEntry)) {
    const event = reader.lastEntry ? view.store.get(rows.entry(entry).seq) : undefined;
    if (event) reader.add(event);
    reader.lastEntry = entry;
  }
  return reader.exchange();
}
