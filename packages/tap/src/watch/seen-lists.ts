import { asObject, asString, compact, isObject, itemsOf, objectText, sliceAt } from '@mcp-inspect/json';
import {
  type CoreListKind,
  isCoreList,
  LISTS,
  listKindOf,
  METHOD_NOT_FOUND,
  type Message,
} from '@mcp-inspect/protocol';

/** The capabilities whose lists have a `list_changed` notification. */
export const LISTED_CAPABILITIES = ['tools', 'resources', 'prompts'] as const;
export type ListedCapability = (typeof LISTED_CAPABILITIES)[number];

type Ask = (method: string, params?: string) => Promise<Message | undefined>;

/** A page as text to compare: its entries, and whether more follow. It is undefined if the request failed. */
type Page = string | undefined;

export function coreListOf({ method }: Message): CoreListKind | undefined {
  const kind = listKindOf(method);
  return kind && isCoreList(kind) ? kind : undefined;
}

export const isUnknownMethod = ({ error }: Message): boolean => asObject(error).code === METHOD_NOT_FOUND;

const cursorIn = (reply: Message | undefined) => asString(asObject(reply?.result).nextCursor);

function pageOf(kind: CoreListKind, reply: Message | undefined): Page {
  if (!reply || !(isObject(reply.result) || isUnknownMethod(reply))) return undefined;
  const entries = itemsOf(sliceAt(reply.text, ['result', LISTS[kind].key])).map((entry) => compact(entry));
  return `${entries.join()}${cursorIn(reply) === undefined ? '' : ' and more'}`;
}

/** The pages of each list that the host has read. A list that it never asked for cannot be out of date. */
export class SeenLists {
  private readonly lists = new Map<CoreListKind, Page[]>();

  addReply(request: Message, reply: Message): void {
    const kind = coreListOf(request);
    if (!kind) return;
    const page = pageOf(kind, reply);
    if (request.params.cursor === undefined) this.lists.set(kind, [page]);
    else this.lists.get(kind)?.push(page);
  }

  /** Reads the same pages from a new server. A list that failed, then or now, counts as changed. */
  async findChanged(ask: Ask, meta: string | undefined, isStopping: () => boolean): Promise<ListedCapability[]> {
    const read = await Promise.all(
      [...this.lists].map(async ([kind, before]) => ({
        kind,
        before,
        after: await readPages(ask, kind, before.length, meta),
      })),
    );
    if (isStopping()) return [];
    const changed = read.filter(({ before, after }) => !isSameList(before, after));
    // The host may have read a list again in the meantime.
    for (const { kind, before, after } of changed) if (this.lists.get(kind) === before) this.lists.set(kind, after);
    return [...new Set(changed.map(({ kind }) => LISTS[kind].capability))];
  }
}

const isSameList = (before: Page[], after: Page[]) =>
  before.length === after.length && before.every((page, index) => page !== undefined && page === after[index]);

async function readPages(ask: Ask, kind: CoreListKind, count: number, meta: string | undefined): Promise<Page[]> {
  const pages: Page[] = [];
  let cursor: string | undefined;
  do {
    const reply = await ask(LISTS[kind].method, objectText({ cursor: JSON.stringify(cursor), _meta: meta }));
    pages.push(pageOf(kind, reply));
    cursor = cursorIn(reply);
  } while (cursor !== undefined && pages.length < count);
  return pages;
}
