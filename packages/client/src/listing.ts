import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, asString, objectText } from '@mcp-inspect/json';
import { declaresList, LIST_KINDS, LISTS, type ListKind } from '@mcp-inspect/protocol';
import { note } from '@mcp-inspect/trace';
import type { CallOutcome } from './call.ts';
import type { Session } from './session.ts';

const MAX_PAGES = 10_000;
const MAX_LIST_BYTES = 32_000_000;

export function declaredLists({ conversation }: Session): ListKind[] {
  return LIST_KINDS.filter((kind) => declaresList(conversation.connection.serverCapabilities, kind));
}

function describeExceededLimit(method: string, pages: number, bytes: number): Translatable | undefined {
  if (bytes > MAX_LIST_BYTES) {
    const params = { method, megabytes: MAX_LIST_BYTES / 1e6 };
    return msg('list.too-large', 'Stopped reading {method}: its pages hold more than {megabytes} MB.', params);
  }
  if (pages < MAX_PAGES) return undefined;
  const params = { method, limit: MAX_PAGES };
  return msg('list.too-many-pages', 'Stopped reading {method}: it has more than {limit, number} pages.', params);
}

/** Requests every page of a list, and the catalog collects them. Resolves with the last page's outcome. */
export async function fetchList(session: Session, kind: ListKind, meta?: string): Promise<CallOutcome> {
  const seen = new Set<string>();
  let bytes = 0;
  let cursor: string | undefined;
  for (let pages = 1; ; pages++) {
    const params = objectText({ cursor: JSON.stringify(cursor), _meta: meta });
    const outcome = await session.call(LISTS[kind].method, params === '{}' ? undefined : params).done;
    cursor = asString(asObject(outcome.reply?.result).nextCursor);
    if (cursor === undefined) return outcome;
    const isLoop = seen.has(cursor) && !session.conversation.catalog.isGrowing(kind);
    const { method } = LISTS[kind];
    bytes += Buffer.byteLength(outcome.reply?.text ?? '');
    const reason = isLoop
      ? msg('list.repeated-cursor', 'Stopped reading {method}: the server gave the same cursor again.', { method })
      : describeExceededLimit(method, pages, bytes);
    if (reason) {
      session.recorder.record(note(reason));
      return outcome;
    }
    seen.add(cursor);
  }
}
