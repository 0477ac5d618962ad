import { t, translate } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { LISTS, type ListKind, METHOD_NOT_FOUND } from '@mcp-inspect/protocol';
import type { CatalogListing } from '@mcp-inspect/trace';
import { showRow } from '../../data/route.ts';
import { Notice } from '../../ui/notice.tsx';

function describeProblem(kind: ListKind, { error, repeatedCursor }: CatalogListing): [string, string] | undefined {
  const { method } = LISTS[kind];
  if (repeatedCursor !== undefined) {
    return [
      t('{method} repeats a cursor', { method }),
      t('The server returned “{cursor}” twice, so listing stopped there. Leave out nextCursor on the last page.', {
        cursor: clip(repeatedCursor, 60),
      }),
    ];
  }
  // Many servers have resources and no templates.
  if (!error || (kind === 'templates' && error.code === METHOD_NOT_FOUND)) return undefined;
  const title =
    typeof error.code === 'number'
      ? t('{method} failed with {code}', { method, code: error.code })
      : t('{method} failed', { method });
  return [title, clip(translate(error.message))];
}

export function ListProblem({ kind, listing }: { kind: ListKind; listing?: CatalogListing | null }) {
  const problem = listing && describeProblem(kind, listing);
  if (!problem) return null;
  return (
    <div className="p-2 text-left text-xs">
      <Notice tone="warn" title={problem[0]}>
        <p>{problem[1]}</p>
        <button type="button" className="link" onClick={() => showRow(listing.row)}>
          {t('Show the reply')}
        </button>
      </Notice>
    </div>
  );
}
