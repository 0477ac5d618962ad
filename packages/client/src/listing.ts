import { msg } from '@mcp-inspect/i18n';
import { asObject, asString, objectText } from '@mcp-inspect/json';
import { LIST_KINDS, LISTS, type ListKind } from '@mcp-inspect/protocol';
import { note } from '@mcp-inspect/trace';
import type { CallOutcome } from './call.ts';
import type { Session } from './session.ts';

const MAX_PAGES = 10_000;

export function declaredLists({ conversation }: Session): ListKind[] {
  return LIST_KINDS.filter((kind) => LISTS[kind].capability in conversation.connection.serverCapabilities);
}

/** Requests every page of a list, and the catalog collects them. Resolves with the last page's outcome. */
export async function fetchList(session: Session, kind: ListKind, meta?: string): Promise<CallOutcome> {
  const seen = new Set<string>();
  let cursor: string | undefined;
  for (let pages = 1; ; pages++) {
    const params = objectText({ cursor: JSON.stringify(cursor), _meta: meta });
    const outcome = await session.call(LISTS[kind].method, params === '{}' ? undefined : params).done;
    cursor = asString(asObject(outcome.reply?.result).nextCursor);
    if (cursor === undefined) return outcome;
    const isLoop = seen.has(cursor) && !session.conversation.catalog.isGrowing(kind);
    if (isLoop || pages === MAX_PAGES) {
      const { method } = LISTS[kind];
      const text = isLoop
        ? msg('list.repeated-cursor', 'Stopped reading {method}: the server gave the same cursor again.', { method })
        : msg('list.too-many-pages', 'Stopped reading {method}: it has more than {limit, number} pages.', {
            method,
            limit: MAX_PAGES,
          });
      session.recorder.record(note(text));
      return outcome;
    }
    seen.add(cursor);
  }
}
