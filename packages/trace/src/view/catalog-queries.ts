import { asObject, asString } from '@mcp-inspect/json/plain';
import type { CatalogList } from '../catalog.ts';
import { clip } from '../log/describe.ts';
import { clipLabel } from '../log/row-table.ts';
import { type ListKind, RUN_METHODS } from '../protocol.ts';
import { type Row, readRow } from './log-queries.ts';
import type { TraceView } from './trace-view.ts';

/** Enough of a tool, resource, template or prompt to list and search it. */
export interface CatalogItem {
  id: string;
  /** A title, or the name of a resource. */
  title?: string;
  description?: string;
  readOnly?: true;
  destructive?: true;
}

export type CatalogListing = Omit<CatalogList, 'entries'> & { items: CatalogItem[] };

const MAX_RUNS = 50;

/** Null if the server has not answered for this list. */
export function catalog(view: TraceView, { kind }: { kind: ListKind }): CatalogListing | null {
  const list = view.conversation.catalog.lists[kind];
  if (!list) return null;
  const { entries, ...state } = list;
  const items = entries.map(({ id, value }): CatalogItem => {
    const annotations = asObject(value.annotations);
    const title = asString(value.title) ?? asString(annotations.title) ?? asString(value.name);
    const description = asString(value.description);
    return {
      id,
      title: title && title !== id ? clip(title) : undefined,
      description: description && clip(description),
      readOnly: annotations.readOnlyHint === true || undefined,
      destructive: (annotations.destructiveHint === true && annotations.readOnlyHint !== true) || undefined,
    };
  });
  return { ...state, items };
}

/** An entry's exact JSON. `occurrence` picks among entries that share an id. */
export function definition(view: TraceView, query: { kind: ListKind; id: string; occurrence?: number }): string | null {
  const namesakes = view.conversation.catalog.entries(query.kind).filter((entry) => entry.id === query.id);
  return namesakes[query.occurrence ?? 0]?.text ?? null;
}

/** The latest calls of one entry, newest first. */
export function runs(view: TraceView, { kind, id }: { kind: ListKind; id: string }): Row[] {
  const { rows } = view.conversation;
  const labelOf = kind === 'templates' ? rows.template : rows.name;
  const label = clipLabel(id);
  const found: Row[] = [];
  for (let row = rows.count; row > 0 && found.length < MAX_RUNS; row--) {
    if (labelOf(row) === label && rows.method(row) === RUN_METHODS[kind]) found.push(readRow(view, row));
  }
  return found;
}
