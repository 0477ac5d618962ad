import { isRunMethod, type Message, readFrame, subjectOf } from '@mcp-inspect/protocol';
import type { EventOf, ReleaseAction, TraceEvent } from '../events.ts';
import { StackGrouping } from '../stack/grouping.ts';
import { AppRows } from './app-rows.ts';
import { Exchanges, type Placement } from './exchanges.ts';
import { BannerGrouping } from './folds.ts';
import { addModelEvent } from './model-rows.ts';
import { RowTable } from './row-table.ts';

type OutputEvent = EventOf<'frame' | 'stderr' | 'stdout'>;

const NO_MESSAGES: Placement[] = [];

/** Sorts every event into a row of the log. */
export class Timeline {
  readonly rows = new RowTable();
  readonly apps = new AppRows(this.rows);
  private readonly exchanges = new Exchanges(this.rows);
  private readonly changes = new Map<number, ReleaseAction>();
  private readonly holds = new Map<number, EventOf<'hold'>>();
  private readonly stackGrouping = new StackGrouping();
  private readonly bannerGrouping = new BannerGrouping();
  private lastOutput?: OutputEvent;
  private lastOutputRow = 0;
  private probeStderrRow = 0;
  private lastStderrRow = 0;

  add(event: TraceEvent, messages?: Message[]): Placement[] {
    if (event.type === 'frame') {
      return (messages ?? readFrame(event.text)).map((message) => this.addMessage(event, message));
    }
    this.addOther(event);
    return NO_MESSAGES;
  }

  private addMessage(event: EventOf<'frame'>, message: Message): Placement {
    if (event.from === 'server' && message.method === 'notifications/message') return this.addLog(event, message);
    const placement = this.exchanges.add(event, message);
    if (event.from === 'client' && message.kind === 'request' && isRunMethod(message.method)) {
      this.rows.output.addCall(placement.row);
      if (!this.stackGrouping.isUnfinished) this.stackGrouping.end();
    }
    return placement;
  }

  private addLog(event: EventOf<'frame'>, message: Message): Placement {
    const mayRepeat = message.kind === 'notification' && message.member === undefined && !message.fault;
    if (mayRepeat && this.addRepeat(event)) return { row: this.rows.count, message };
    const placement = this.exchanges.add(event, message);
    this.addOutput(placement.row, event);
    return placement;
  }

  /** The lines of a stack trace share one row. So do those of a banner, and repeats. */
  private addStderr(event: EventOf<'stderr'>): void {
    const { rows, stackGrouping, bannerGrouping } = this;
    if (bannerGrouping.joins(event.text)) {
      rows.addFolded(this.lastStderrRow, event, 'banner');
      stackGrouping.end();
    } else if (stackGrouping.joins(event.text, event.t)) {
      rows.addEntry(this.lastStderrRow, event);
      rows.output.markStack(this.lastStderrRow);
    } else if (!stackGrouping.isOpen && this.addRepeat(event)) {
      stackGrouping.end();
    } else {
      this.lastStderrRow = rows.addRow({ kind: 'stderr', from: 'server' }, event);
      this.addOutput(this.lastStderrRow, event);
      if (!stackGrouping.isOpen) bannerGrouping.start(event.text);
    }
  }

  private addStdout(event: EventOf<'stdout'>): void {
    if (this.addRepeat(event)) return;
    const row = this.rows.addRow({ kind: 'stdout', from: 'server' }, event);
    this.addOutput(row, event);
    if (!event.log) this.rows.setStatus(row, 'invalid');
  }

  private addOutput(row: number, event: OutputEvent): void {
    this.rows.output.addOutput(row);
    this.lastOutput = event;
    this.lastOutputRow = row;
  }

  /** Adds a line to the newest row, if that holds only the same line and came during the same calls. */
  private addRepeat(event: OutputEvent): boolean {
    const { rows, lastOutput, lastOutputRow: row } = this;
    if (row !== rows.count || lastOutput?.type !== event.type || lastOutput.text !== event.text) return false;
    const isPlain = (rows.length(row) === 1 || rows.fold(row) === 'repeat') && !rows.interventions.has(row);
    if (!isPlain || lastOutput.base64 !== event.base64 || !rows.output.hasSameCalls(row, event.t)) return false;
    rows.addFolded(row, event, 'repeat');
    return true;
  }

  private addOther(event: Exclude<TraceEvent, EventOf<'frame'>>): void {
    const { rows } = this;
    switch (event.type) {
      case 'stderr':
        if (event.probe && this.probeStderrRow) rows.addEntry(this.probeStderrRow, event);
        else if (event.probe) this.probeStderrRow = rows.addRow({ kind: 'stderr', from: 'server' }, event);
        else this.addStderr(event);
        break;
      case 'stdout':
        this.addStdout(event);
        break;
      case 'http-request':
        if (event.frame && rows.rowOf(event.frame)) rows.addEntry(rows.rowOf(event.frame), event);
        else this.exchanges.begin(rows.addRow({ kind: 'http', from: 'client', method: event.method }, event));
        break;
      case 'http-response':
      case 'http-body':
      case 'http-error':
        this.addHttpResponse(event);
        break;
      case 'model-request':
      case 'model-response':
      case 'model-body':
      case 'model-retry':
      case 'model-end':
        addModelEvent(rows, event);
        break;
      case 'process-start':
      case 'process-exit':
        rows.addRow({ kind: 'process' }, event);
        if (event.type === 'process-exit') break;
        rows.output.endCalls();
        this.stackGrouping.end();
        this.bannerGrouping.end();
        break;
      case 'abandon':
        if (rows.rowOf(event.request)) this.exchanges.abandon(rows.rowOf(event.request), event, event.failure);
        else rows.addRow({ kind: 'session' }, event);
        break;
      case 'chat':
        if (event.step !== 'ask' && rows.rowOf(event.turn)) rows.addEntry(rows.rowOf(event.turn), event);
        else rows.addRow({ kind: 'session' }, event);
        break;
      case 'hold':
      case 'release':
        this.addIntervention(event);
        break;
      case 'app-open':
      case 'app-message':
      case 'app-report':
        this.apps.add(event);
        break;
      case 'webhook':
        rows.addRow({ kind: 'webhook', from: 'server' }, event);
        rows.setStatus(rows.count, event.status === 200 ? 'ok' : 'error');
        break;
      case 'subscription-state':
        rows.addRow({ kind: 'session' }, event);
        if (event.step === 'failed') rows.setStatus(rows.count, 'error');
        break;
      case 'connect':
      case 'close':
        this.addConnectOrClose(event);
        break;
      default:
        rows.addRow({ kind: 'session' }, event);
    }
  }

  private addIntervention(event: EventOf<'hold' | 'release'>): void {
    const { rows } = this;
    const existingRow = rows.rowOf(event.type === 'hold' ? (event.frame ?? 0) : event.hold);
    if (existingRow) rows.addEntry(existingRow, event);
    const row = existingRow || rows.addRow({ kind: 'session' }, event);
    const change = event.type === 'hold' ? 'held' : event.action;
    // A reply that is forwarded unchanged must not hide that its request was edited.
    if (change !== 'held' && change !== 'continue') this.changes.set(row, change);
    rows.interventions.set(row, change === 'held' ? change : (this.changes.get(row) ?? change));
    if (event.type === 'hold') this.holds.set(event.seq, event);
    else this.endHold(row, event);
  }

  private endHold(row: number, { seq, hold, text }: EventOf<'release'>): void {
    const held = this.holds.get(hold);
    this.holds.delete(hold);
    const [edited] = text === undefined ? [] : readFrame(text);
    if (!held || !edited || edited.member !== undefined) return;
    this.exchanges.replaceRequest(held, edited);
    const first = this.rows.first(row);
    // Relabel only if the row's first message was held. A held reply has the same `frame`, so compare `from` too.
    if (first.seq !== held.frame || first.member !== undefined || this.rows.from(row) !== held.from) return;
    const name = edited.kind === 'request' ? subjectOf(edited) : undefined;
    this.rows.relabel(row, { method: edited.method ?? this.rows.method(row), name }, seq);
  }

  private addConnectOrClose(event: EventOf<'connect' | 'close'>): void {
    const row = this.rows.addRow({ kind: 'session' }, event);
    const failure = event.type === 'close' ? event.failure : undefined;
    if (failure) this.rows.setStatus(row, 'error');
    this.exchanges.closeAll(event, failure);
    this.probeStderrRow = 0;
  }

  private addHttpResponse(event: EventOf<'http-response' | 'http-body' | 'http-error'>): void {
    const { rows } = this;
    const row = rows.rowOf(event.request);
    if (!row) {
      rows.addRow({ kind: 'http', from: 'server' }, event);
      return;
    }
    rows.addEntry(row, event);
    if (event.type === 'http-body' || rows.kind(row) === 'request') return;
    const failed = event.type === 'http-error' || event.status >= 400;
    if (rows.kind(row) === 'http') this.exchanges.end(row, failed ? 'error' : 'ok', event.t);
    else if (failed && rows.kind(row) === 'notification') rows.end(row, 'error', event.t);
  }
}
