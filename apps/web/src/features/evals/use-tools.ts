import type { CatalogItem } from '@mcp-inspect/trace';
import { useMemo } from 'react';
import { useCatalogVersion } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';

/** The tools that a model is offered, one for each name. */
export function useTools(): CatalogItem[] {
  const listing = useQuery('catalog', { kind: 'tools' }, useCatalogVersion()).data;
  return useMemo(
    () => [...new Map(listing?.items.filter((item) => !item.hiddenFromModel).map((item) => [item.id, item])).values()],
    [listing],
  );
}
