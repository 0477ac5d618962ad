import { type Translatable, verbatim } from '@mcp-inspect/i18n';
import { asArray, asObject, asString, itemsOf, type PlainObject, sliceAt } from '@mcp-inspect/json';
import { declaresList, LISTS, type ListKind, listKindOf } from '@mcp-inspect/protocol';
import type { EventOf } from './events.ts';
import type { Placement } from './log/exchanges.ts';

export interface CatalogEntry {
  /** A tool's or prompt's name, a resource's URI or a template's pattern; empty if the server gave none. */
  id: string;
  text: string;
  value: PlainObject;
  /** The reply that listed it, and its index in that page. */
  seq: number;
  index: number;
  /** How many earlier entries have the same id. Absent if none. */
  occurrence?: number;
}

export interface CatalogList {
  entries: CatalogEntry[];
  /** The log row of the last request for this list. */
  row: number;
  /** False while pages are missing, or if the last request failed. */
  complete: boolean;
  error?: { code?: unknown; message: Translatable };
  /** A cursor that the server gave twice. */
  repeatedCursor?: string;
}

/** What the server has listed, read from the replies in the trace. */
export class Catalog {
  readonly lists: Partial<Record<ListKind, CatalogList>> = {};
  /** Grows whenever a list changes. */
  version = 0;
  private readonly cursors = new Map<ListKind, Set<string>>();
  private readonly paging = new Map<ListKind, { ids: Map<string, number>; isGrowing: boolean }>();

  entries(kind: ListKind): CatalogEntry[] {
    return this.lists[kind]?.entries ?? [];
  }

  find(kind: ListKind, id: string | undefined): CatalogEntry | undefined {
    return this.entries(kind).find((entry) => entry.id === id);
  }

  /** Whether the latest page added an entry. A cursor is opaque, so it may stay the same while the list goes on. */
  isGrowing(kind: ListKind): boolean {
    return this.paging.get(kind)?.isGrowing ?? false;
  }

  /** Drops the lists of a server that no longer declares them. */
  dropUndeclared(capabilities: PlainObject): void {
    for (const kind of Object.keys(this.lists) as ListKind[]) {
      if (!declaresList(capabilities, kind)) delete this.lists[kind];
    }
    this.version++;
  }

  add(event: EventOf<'frame'>, { message, request, row, verdict }: Placement): void {
    const kind = event.from === 'server' && request ? listKindOf(request.message.method) : undefined;
    if (!kind || !request || event.byTap) return;
    const cursor = asString(request.message.params.cursor);
    // A cursor that the server never gave was typed by hand, so its page is not part of the list.
    if (cursor !== undefined && !this.cursors.get(kind)?.has(cursor)) return;
    if (cursor !== undefined && this.lists[kind]?.complete) return;
    if (cursor === undefined) this.cursors.set(kind, new Set());

    const { key, identifier } = LISTS[kind];
    const result = asObject(message.result);
    const values = asArray(result[key]).map(asObject);
    const texts = values.length > 0 ? itemsOf(sliceAt(message.text, ['result', key])) : [];
    const entries = cursor === undefined ? [] : this.entries(kind);
    const ids = (cursor !== undefined && this.paging.get(kind)?.ids) || new Map<string, number>();
    const known = ids.size;
    for (const [index, value] of values.entries()) {
      const id = asString(value[identifier]) ?? '';
      const occurrence = ids.get(id);
      ids.set(id, (occurrence ?? 0) + 1);
      entries.push({ id, text: texts[index] ?? '{}', value, seq: event.seq, index, ...(occurrence && { occurrence }) });
    }
    this.paging.set(kind, { ids, isGrowing: ids.size > known });

    const list: CatalogList = { entries, row, complete: false };
    const next = asString(result.nextCursor);
    const { code, message: reason } = asObject(message.error);
    if (!Array.isArray(result[key])) {
      list.error = { code, message: verdict?.fault?.message ?? verbatim(asString(reason) ?? '') };
    } else if (next === undefined) list.complete = true;
    else if (this.cursors.get(kind)?.has(next)) {
      list.repeatedCursor = next;
      // The pagination is looping. If this page only repeats earlier entries, leave it out of the list.
      if (!this.isGrowing(kind)) entries.length -= values.length;
    } else this.cursors.get(kind)?.add(next);
    this.lists[kind] = list;
    this.version++;
  }
}
