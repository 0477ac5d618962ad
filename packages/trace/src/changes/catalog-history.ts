import { declaresList, LIST_KINDS, type ListKind, METHOD_NOT_FOUND } from '@mcp-inspect/protocol';
import type { Conversation } from '../conversation.ts';
import type { TraceEvent } from '../events.ts';

/** A list is absent while it is not known in full. */
export interface Lists extends Partial<Record<ListKind, { id: string; text: string }[]>> {
  /** Empty if the server gives none, and absent if that is not known. */
  instructions?: string;
}

export interface CatalogState {
  lists: Lists;
  /** The event at which this state began to differ from the previous state. */
  seq: number;
  t: number;
  /** The connection that it was first seen on. */
  connection: number;
  /** True if the change came with a new connection. False if the server changed its lists while running. */
  isRestart: boolean;
}

const MAX_STATES = 20;

/** The versions of the catalog over time. Only the first and the latest few are kept. */
export class CatalogHistory {
  readonly states: CatalogState[] = [{ lists: {}, seq: 0, t: 0, connection: 0, isRestart: false }];
  /** The lists received on this connection. */
  private readonly listed = new Set<keyof Lists>();
  private readonly seenRows = new Map<ListKind, number>();
  private version = 0;
  /** The reply from which the instructions were last read. */
  private serverSeq?: number;

  constructor(private readonly conversation: Conversation) {}

  get current(): CatalogState {
    return this.states.at(-1) as CatalogState;
  }

  add(event: TraceEvent): void {
    const { catalog, connection } = this.conversation;
    if (event.type === 'ready') this.listed.clear();
    const { seq, instructions = '' } = connection.server;
    if (connection.phase === 'ready' && seq !== undefined && seq !== this.serverSeq) {
      this.serverSeq = seq;
      this.record('instructions', instructions, this.current.lists.instructions === instructions, event);
    }
    if (catalog.version === this.version) return;
    this.version = catalog.version;
    for (const kind of LIST_KINDS) {
      const list = catalog.lists[kind];
      if (!list) {
        const isDropped = event.type === 'ready' && !declaresList(connection.serverCapabilities, kind);
        if (isDropped) this.recordList(kind, [], event);
      } else if (this.seenRows.get(kind) !== list.row && (list.complete || list.error?.code === METHOD_NOT_FOUND)) {
        this.seenRows.set(kind, list.row);
        const entries = list.entries.map(({ id, text }) => ({ id, text }));
        this.recordList(kind, entries, event);
      }
    }
  }

  private recordList(kind: ListKind, entries: NonNullable<Lists[ListKind]>, event: TraceEvent): void {
    const known = this.current.lists[kind];
    const isSame = known?.length === entries.length && known.every(({ text }, index) => text === entries[index]?.text);
    this.record(kind, entries, isSame, event);
  }

  private record<Kind extends keyof Lists>(kind: Kind, value: Lists[Kind], isSame: boolean, { seq, t }: TraceEvent) {
    const { current } = this;
    const connection = this.conversation.connection.count;
    const isRestart = !this.listed.has(kind);
    this.listed.add(kind);
    if (isSame) return;
    const lists = { ...current.lists, [kind]: value };
    if (current.lists[kind] === undefined)
      for (const state of this.states) state.lists = { ...state.lists, [kind]: value };
    else if (isRestart && current.isRestart && current.connection === connection) current.lists = lists;
    else this.states.push({ lists, seq, t, connection, isRestart });
    if (this.states.length > MAX_STATES + 1) this.states.splice(1, 1);
  }
}
