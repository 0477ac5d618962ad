import { msg } from '@mcp-inspect/i18n';
import { asObject, asString, compact, sliceAt } from '@mcp-inspect/json';
import {
  createFailure,
  type Failure,
  idKey,
  judgeReply,
  type Message,
  progressTokenOf,
  RequestMap,
  receiverOf,
  requestKey,
  type Status,
  startedTaskId,
  statusOfFailure,
  subjectOf,
  type Verdict,
  wantsInput,
  withIdFault,
} from '@mcp-inspect/protocol';
import type { EventOf, TraceEvent } from '../events.ts';
import type { RowTable } from './row-table.ts';

type Frame = EventOf<'frame'>;

const CONNECTION_ENDED = createFailure(
  'cancelled',
  msg('call.connection-ended', 'The connection ended before a reply came.'),
);

/** A request that has no reply yet. */
export interface OpenRequest {
  row: number;
  event: Frame;
  message: Message;
}

/** A message and the log row that it belongs to. */
export interface Placement {
  message: Message;
  row: number;
  /** For a reply: what it answers. */
  request?: OpenRequest;
  verdict?: Verdict;
}

function inputRoundKey(request: Message, requestState: unknown): string {
  const args = sliceAt(request.text, ['params', 'arguments']);
  return JSON.stringify([request.method, subjectOf(request), args && compact(args), asString(requestState)]);
}

/** Joins a request, its progress, its input rounds, its task and its reply into one row. It reads only frames. */
export class Exchanges {
  private readonly open = new RequestMap<OpenRequest>();
  private readonly pendingRows = new Set<number>();
  private readonly rowsByToken = new Map<string, number>();
  private readonly rowsByTask = new Map<string, number>();
  private readonly rowsAwaitingInput = new Map<string, number[]>();

  constructor(private readonly rows: RowTable) {}

  add(event: Frame, message: Message): Placement {
    if (message.kind === 'response') return this.addReply(event, message);
    if (message.kind === 'request') return { message, row: this.addRequest(event, message) };
    if (message.kind === 'notification') return { message, row: this.addNotification(event, message) };
    return { message, row: this.addUnmatchedMessage(event, message) };
  }

  /** The sender stopped waiting. The request stays open, as a reply may still come. */
  abandon(row: number, event: TraceEvent, failure: Failure): void {
    this.rows.addEntry(row, event);
    // A timeout also sends a cancellation. If that was recorded first, change the row's status to `timed out`.
    const explainsCancellation = failure.kind === 'timeout' && this.rows.status(row) === 'cancelled';
    if (this.pendingRows.delete(row) || explainsCancellation) this.rows.end(row, statusOfFailure(failure), event.t);
  }

  /** A held request was delivered as `edited`, so its reply and progress are matched to the edited request. */
  replaceRequest({ frame, from }: EventOf<'hold'>, edited: Message): void {
    const request = this.open.values().find(({ event }) => event.seq === frame && event.from === from);
    if (!request || request.message.member !== undefined || edited.kind !== 'request') return;
    const { row, event, message } = request;
    this.open.delete(event, message.id);
    this.openRequest(row, event, edited);
  }

  /** Makes a row pending until it ends or the connection closes. */
  begin(row: number): void {
    this.rows.setStatus(row, 'pending');
    this.pendingRows.add(row);
  }

  /** Ends a row, and tells whether it was still pending. */
  end(row: number, status: Status, t: number): boolean {
    const wasPending = this.pendingRows.delete(row);
    if (wasPending) this.rows.end(row, status, t);
    return wasPending;
  }

  /** Ends every pending row. The next connection may use the same ids again. */
  closeAll(event: TraceEvent, failure = CONNECTION_ENDED): void {
    for (const row of this.pendingRows) this.abandon(row, event, failure);
    for (const index of [this.open, this.rowsByToken, this.rowsByTask, this.rowsAwaitingInput]) index.clear();
  }

  private addRequest(event: Frame, message: Message): number {
    let row = this.continuedRow(message);
    if (row) {
      this.rows.addEntry(row, event, message.member);
    } else {
      const { from, template, view } = event;
      const labels = { kind: 'request', from, method: message.method, name: subjectOf(message), template } as const;
      row = this.rows.addRow({ ...labels, view }, event, message.member);
      this.begin(row);
    }
    this.openRequest(row, event, message);
    return row;
  }

  private openRequest(row: number, event: Frame, message: Message): void {
    this.open.set(event, message.id, { row, event, message });
    const token = progressTokenOf(message);
    if (token) this.rowsByToken.set(requestKey(event, token), row);
  }

  private continuedRow(request: Message): number | undefined {
    const { taskId, inputResponses, requestState } = request.params;
    if (request.method?.startsWith('tasks/')) return this.rowsByTask.get(asString(taskId) ?? '');
    if (inputResponses === undefined && requestState === undefined) return undefined;
    const key = inputRoundKey(request, requestState);
    const [row, ...others] = this.rowsAwaitingInput.get(key)?.filter((each) => this.pendingRows.has(each)) ?? [];
    if (others.length > 0) this.rowsAwaitingInput.set(key, others);
    else this.rowsAwaitingInput.delete(key);
    return row;
  }

  private addNotification(event: Frame, message: Message): number {
    const row = message.fault ? undefined : this.notifiedRow(event, message);
    if (!row) {
      const labels = { kind: 'notification', from: event.from, method: message.method } as const;
      const ownRow = this.rows.addRow(labels, event, message.member);
      if (message.fault) this.rows.setStatus(ownRow, 'invalid');
      return ownRow;
    }
    this.rows.addEntry(row, event, message.member);
    if (message.method === 'notifications/cancelled') this.end(row, 'cancelled', event.t);
    return row;
  }

  private notifiedRow(event: Frame, { method, params }: Message): number | undefined {
    if (method === 'notifications/progress')
      return this.rowsByToken.get(requestKey(receiverOf(event), idKey(params.progressToken)));
    if (method === 'notifications/cancelled') {
      const id = idKey(params.requestId);
      const receiversRequest = this.open.get(receiverOf(event), id);
      // A server ends a subscription by cancelling the client's request.
      return (receiversRequest?.message.method === 'subscriptions/listen' ? receiversRequest : this.open.get(event, id))
        ?.row;
    }
    return method?.startsWith('notifications/tasks') ? this.rowsByTask.get(asString(params.taskId) ?? '') : undefined;
  }

  private addUnmatchedMessage(event: Frame, message: Message): number {
    const row = this.rows.addRow({ kind: 'frame', from: event.from }, event, message.member);
    const isErrorWithoutId = message.error !== undefined && !message.fault && (message.id ?? 'null') === 'null';
    this.rows.setStatus(row, isErrorWithoutId ? 'error' : 'invalid');
    return row;
  }

  private answeredRequest(event: Frame, reply: Message): OpenRequest | undefined {
    const byId = this.open.answeredBy(event, reply);
    if (byId || !event.http || reply.error === undefined) return byId;
    // An HTTP error often has no usable id, but the response that carries it belongs to one request.
    const row = this.rows.rowOf(event.http);
    return this.open.values().findLast((request) => request.row === row);
  }

  private addReply(event: Frame, message: Message): Placement {
    const request = this.answeredRequest(event, message);
    if (!request) return { message, row: this.addUnmatchedMessage(event, message) };

    const { row } = request;
    this.open.delete(request.event, request.message.id);
    this.rows.addEntry(row, event, message.member);
    const method = this.rows.method(row) ?? '';
    const verdict = judgeReply(method, withIdFault(message, request.message.id), request.message.method);
    if (verdict.status === 'pending') this.awaitNextStep(request, message);
    else this.finish(request, verdict, event.t);
    return { message, row, request, verdict };
  }

  private awaitNextStep({ row, message: request }: OpenRequest, reply: Message): void {
    const taskId = startedTaskId(reply);
    if (taskId !== undefined) this.rowsByTask.set(taskId, row);
    if (!wantsInput(reply)) return;
    const key = inputRoundKey(request, asObject(reply.result).requestState);
    this.rowsAwaitingInput.set(key, [...(this.rowsAwaitingInput.get(key) ?? []), row]);
  }

  private finish({ row, event, message }: OpenRequest, { status }: Verdict, t: number): void {
    this.rowsByToken.delete(requestKey(event, progressTokenOf(message)));
    if (this.end(row, status, t)) this.forgetTaskOf(message);
    else if (this.rows.status(row) === 'timed out' && message.method !== 'tasks/cancel') this.rows.end(row, 'late', t);
  }

  /** A later request about a finished task gets its own row and status. */
  private forgetTaskOf({ method, params }: Message): void {
    if (method?.startsWith('tasks/')) this.rowsByTask.delete(asString(params.taskId) ?? '');
  }
}
