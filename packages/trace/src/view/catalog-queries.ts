import { asObject, asString, clip } from '@mcp-inspect/json';
import { isCoreList, isForModel, type ListKind, RUN_METHODS, viewUriOf } from '@mcp-inspect/protocol';
import type { CatalogList } from '../catalog.ts';
import { clipLabel } from '../log/row-table.ts';
import { type Row, readRow } from './log-queries.ts';
import type { TraceView } from './trace-view.ts';

/** Enough of a tool, resource, template or prompt to list and search it. */
export interface CatalogItem {
  id: string;
  /** Only for a resource, template or skill, whose id is its URI. */
  name?: string;
  title?: string;
  description?: string;
  readOnly?: true;
  destructive?: true;
  /** The tool has a view (MCP Apps). */
  hasView?: true;
  /** Hosts keep the tool from the model. */
  hiddenFromModel?: true;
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
    const title = asString(value.title) ?? asString(annotations.title);
    const about = kind === 'skills' ? asObject(value.frontmatter) : value;
    const name = asString(about.name);
    const description = asString(about.description);
    return {
      id,
      name: name && name !== id ? clip(name) : undefined,
      title: title && title !== name ? clip(title) : undefined,
      description: description && clip(description),
      readOnly: annotations.readOnlyHint === true || undefined,
      destructive: (annotations.destructiveHint === true && annotations.readOnlyHint !== true) || undefined,
      hasView: (kind === 'tools' && viewUriOf(value) !== undefined) || undefined,
      hiddenFromModel: (kind === 'tools' && !isForModel(value)) || undefined,
    };
  });
  return { ...state, items };
}

/** An entry's exact JSON. `occurrence` picks among entries that share an id. */
export function definition(view: TraceView, query: { kind: ListKind; id: string; occurrence?: number }): string | null {
  const matching = view.conversation.catalog.entries(query.kind).filter((entry) => entry.id === query.id);
  return matching[query.occurrence ?? 0]?.text ?? null;
}

/** The page queries after every event, so each scan continues from where the last one stopped. */
const runScans = new WeakMap<TraceView, Map<string, { scanned: number; edits: number; found: number[] }>>();

/** The latest calls of one entry, newest first. A view's own calls are left out: they would replace the run that it shows. */
export function runs(view: TraceView, { kind, id }: { kind: ListKind; id: string }): Row[] {
  if (!isCoreList(kind)) return [];
  const { rows } = view.conversation;
  const labelOf = kind === 'templates' ? rows.template : rows.name;
  const label = clipLabel(id);
  const scans = runScans.get(view) ?? new Map();
  const cached = scans.get(`${kind} ${label}`);
  // An edit at a breakpoint may have renamed a row that was scanned already.
  const edits = rows.edits.size;
  const earlier = cached?.edits === edits ? cached : { scanned: 0, found: [] };
  const fresh: number[] = [];
  for (let row = rows.count; row > earlier.scanned && fresh.length < MAX_RUNS; row--) {
    if (rows.method(row) === RUN_METHODS[kind] && (labelOf(row) ?? '') === label && !rows.view(row)) fresh.push(row);
  }
  const found = [...fresh, ...earlier.found].slice(0, MAX_RUNS);
  runScans.set(view, scans.set(`${kind} ${label}`, { scanned: rows.count, edits, found }));
  return found.map((row) => readRow(view, row));
}

/** Whether the server has said, since the row `after`, that a resource or a part of it changed. */
export function resourceChanged(view: TraceView, { uri, after }: { uri: string; after: number }): boolean {
  const { rows } = view.conversation;
  const partPrefix = uri.endsWith('/') ? uri : `${uri}/`;
  for (let row = rows.count; row > after; row--) {
    if (rows.method(row) !== 'notifications/resources/updated') continue;
    const changed = asString(view.entries.load(rows.first(row)).message?.params.uri);
    if (changed === uri || changed?.startsWith(partPrefix)) return true;
  }
  return false;
}
