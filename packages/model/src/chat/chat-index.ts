// The turns of a trace, read from its `chat` events as they arrive. Long texts stay in the trace.
import { startOf } from '@mcp-inspect/json';
import { type CheckFields, type EventOf, eventText, type GivenFields, type TraceView } from '@mcp-inspect/trace';
import { type ArgumentsCheck, type CallView, CHAT_LIMITS, type GivenView, type TurnView } from './chat-types.ts';

export type ChatEvent<Step> = Extract<EventOf<'chat'>, { step: Step }>;

export interface IndexedCall extends Omit<CallView, 'state' | 'tool'> {
  id: number;
  turn: IndexedTurn;
  request: number;
  resultSeq?: number;
}

export interface IndexedTurn
  extends Pick<
    TurnView,
    | 'id'
    | 'chat'
    | 'parent'
    | 'purpose'
    | 'text'
    | 'attachments'
    | 'model'
    | 'toolCount'
    | 'connection'
    | 'otherConnections'
  > {
  startedAt: number;
  eventCount: number;
  /** The `seq` of each `model-request`. */
  requests: number[];
  calls: (IndexedCall & Pick<CallView, 'tool'>)[];
  end?: ChatEvent<'end'>;
}

export const readCheck = ({ fit, problems }: CheckFields): ArgumentsCheck => ({
  fit,
  problems: problems.map((problem) => ({ path: problem.path, message: eventText(problem) })),
});

const readGiven = ({ text, images, omitted }: GivenFields): GivenView => ({
  // A slice would keep the whole text in memory.
  preview: structuredClone(startOf(text, CHAT_LIMITS.previewCharacters)),
  length: text.length,
  images,
  omitted: omitted.map(eventText),
});

class ChatIndex {
  readonly turns = new Map<number, IndexedTurn>();
  /** The turns of each chat, oldest first. */
  readonly chats = new Map<number, IndexedTurn[]>();
  readonly calls = new Map<number, IndexedCall>();
  /** By the log rows of this trace. */
  readonly callsByRow = new Map<number, IndexedCall>();
  readonly turnsByRow = new Map<number, IndexedTurn>();
  private readCount = 0;

  constructor(private readonly view: TraceView) {}

  catchUp(): this {
    const { chatEvents } = this.view.conversation;
    for (const { seq, connection } of chatEvents.slice(this.readCount)) {
      const event = this.view.store.get(seq);
      if (event?.type !== 'chat') continue;
      if (event.step === 'ask') this.addTurn(event, connection);
      else this.addStep(event);
    }
    this.readCount = chatEvents.length;
    return this;
  }

  load<Step extends EventOf<'chat'>['step']>(seq: number | undefined, step: Step): ChatEvent<Step> | undefined {
    const event = seq === undefined ? undefined : this.view.store.get(seq);
    return event?.type === 'chat' && event.step === step ? (event as ChatEvent<Step>) : undefined;
  }

  private addTurn(event: ChatEvent<'ask'>, connection: number): void {
    const { seq: id, purpose, text, model } = event;
    // A damaged file may have lost a turn, or name a later one. So only earlier turns count, and there is no cycle.
    const chat = event.chat !== undefined && this.chats.has(event.chat) ? event.chat : id;
    const parent = this.turns.get(event.parent ?? 0)?.chat === chat ? event.parent : undefined;
    const attachments = event.attachments.map((each) => ({ ...each, given: readGiven(each.given) }));
    const otherConnections = Object.fromEntries(
      event.tools.flatMap((tool) => (tool.session && tool.connection ? [[tool.session, tool.connection]] : [])),
    );
    const turn: IndexedTurn = {
      ...{ id, chat, parent, purpose, text, model, attachments, connection, otherConnections },
      ...{ toolCount: event.tools.length, startedAt: event.t, eventCount: 1, requests: [], calls: [] },
    };
    this.turns.set(id, turn);
    this.chats.set(chat, [...(this.chats.get(chat) ?? []), turn]);
    this.turnsByRow.set(this.view.conversation.rows.rowOf(id), turn);
  }

  private addStep(event: Exclude<EventOf<'chat'>, { step: 'ask' }>): void {
    const turn = this.turns.get(event.turn);
    if (!turn) return;
    turn.eventCount++;
    if (event.step === 'request') {
      turn.requests.push(event.request);
      this.turnsByRow.set(this.view.conversation.rows.rowOf(event.request), turn);
    } else if (event.step === 'call') {
      const { seq: id, request, name, text } = event;
      const tool = this.load(turn.id, 'ask')?.tools.find((each) => each.name === name);
      const call = { id, turn, request, name, tool, arguments: text, check: readCheck(event.check) };
      turn.calls.push(call);
      this.calls.set(id, call);
    } else if (event.step === 'end') turn.end = event;
    else if (event.step === 'decision' || event.step === 'result') this.updateCall(event);
  }

  private updateCall(event: ChatEvent<'decision' | 'result'>): void {
    const call = this.calls.get(event.call);
    if (!call) return;
    if (event.step === 'result') {
      call.result = { status: event.outcome, isError: event.isError, given: readGiven(event.given) };
      call.resultSeq = event.seq;
      return;
    }
    const { action, by, text, check, sent } = event;
    call.decision = { action, by };
    if (typeof text === 'string') call.edited = { arguments: text, check: check && readCheck(check) };
    call.sent = sent && { row: sent.row, session: sent.session };
    // The row is looked up, because a reader of another release may number the rows differently.
    if (!sent || sent.session !== undefined) return;
    call.sent = { row: this.view.conversation.rows.rowOf(sent.seq) };
    this.callsByRow.set(call.sent.row, call);
  }
}

const indexes = new WeakMap<TraceView, ChatIndex>();

export function chatIndexOf(view: TraceView): ChatIndex {
  const index = indexes.get(view) ?? new ChatIndex(view);
  indexes.set(view, index);
  return index.catchUp();
}
