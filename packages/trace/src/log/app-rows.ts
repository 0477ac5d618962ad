import { type Message, readFrame } from '@mcp-inspect/protocol';
import type { EventOf } from '../events.ts';
import type { RowTable } from './row-table.ts';

type AppEvent = EventOf<'app-open' | 'app-message' | 'app-report'>;

/** One showing of an MCP App's view. */
export interface ShownView {
  callRow: number;
  tool: string;
  /** The `seq` of each of its events after `app-open`. */
  events: number[];
  /** Rows of the bridge's unanswered requests, by sender and id. */
  pending: Map<string, number>;
}

const FAILURES = ['error', 'load-error', 'refused'];

/** The bridge has no batches, so a list is one faulty message. */
export const readBridgeMessage = (text: string): Message =>
  (/^\s*\[/.test(text) ? { ...readFrame('[]')[0], text } : readFrame(text)[0]) as Message;

/**
 * Sorts the events of views into rows. A row's method starts with its sender, so that a view's `tools/call` is never
 * taken for a call to the server.
 */
export class AppRows {
  /** By the `seq` of their `app-open`, oldest first. */
  readonly views = new Map<number, ShownView>();

  constructor(private readonly rows: RowTable) {}

  add(event: AppEvent): void {
    const { rows } = this;
    if (event.type === 'app-open') {
      this.views.set(event.seq, { callRow: rows.rowOf(event.call), tool: event.tool, events: [], pending: new Map() });
      this.addRow(event, 'view');
      if (event.policy === undefined) rows.setStatus(rows.count, 'error');
      return;
    }
    const view = this.views.get(event.view);
    view?.events.push(event.seq);
    if (event.type === 'app-message') this.addMessage(event, view?.pending ?? new Map());
    else this.addReport(event, view);
  }

  private addReport(event: EventOf<'app-report'>, view: ShownView | undefined): void {
    const row = this.addRow(event, `view ${event.kind}${event.level ? `.${event.level}` : ''}`);
    if (FAILURES.includes(event.kind) || event.level === 'error' || (event.kind === 'violation' && !event.probe))
      this.rows.setStatus(row, 'error');
    if (view && typeof event.call === 'number') view.callRow = this.rows.rowOf(event.call);
    if (event.kind !== 'closed' || !view) return;
    for (const pending of view.pending.values()) this.rows.setStatus(pending, 'cancelled');
    view.pending.clear();
  }

  private addMessage(event: EventOf<'app-message'>, pending: ShownView['pending']): void {
    const { rows } = this;
    const { kind, id, method, fault, error } = readBridgeMessage(event.text);
    const key = `${event.from === 'host' ? 'view' : 'host'} ${id}`;
    const answered = kind === 'response' ? pending.get(key) : undefined;
    if (answered) {
      pending.delete(key);
      rows.addEntry(answered, event);
      const isInvalid = fault || rows.status(answered) === 'invalid';
      rows.end(answered, isInvalid ? 'invalid' : error === undefined ? 'ok' : 'error', event.t);
      return;
    }
    const row = this.addRow(event, method ? `${event.from} → ${method}` : `${event.from} →`);
    if (kind === 'request') pending.set(`${event.from} ${id}`, row);
    if (fault || kind === 'response') rows.setStatus(row, 'invalid');
    else if (kind === 'request') rows.setStatus(row, 'pending');
  }

  private addRow(event: AppEvent, method: string): number {
    const view = event.type === 'app-open' ? event.seq : event.view;
    return this.rows.addRow({ kind: 'app', method, name: this.views.get(view)?.tool, view }, event);
  }
}
