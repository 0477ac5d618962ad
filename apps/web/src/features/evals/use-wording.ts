import { useMemo } from 'react';
import { useDraft } from '../../data/drafts.ts';
import { useCatalogVersion } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';

export interface Wording {
  /** The server's descriptions in full, by tool. Empty until the tools are listed. */
  server: Map<string, string>;
  /** The user's. One is left out once the server has that text, or has lost the tool. */
  reworded: Map<string, string>;
  /** Undefined goes back to the server's text. */
  reword(tool: string, text: string | undefined): void;
}

export function useWording(): Wording {
  const listed = useQuery('toolDescriptions', {}, useCatalogVersion()).data;
  const server = useMemo(() => new Map(listed), [listed]);
  const [stored = [], store] = useDraft<[tool: string, text: string][]>('eval-descriptions');
  return {
    server,
    reworded: new Map(stored.filter(([tool, text]) => server.has(tool) && text !== server.get(tool))),
    reword(tool, text) {
      const others = stored.filter(([name]) => name !== tool);
      store(text === undefined || text === server.get(tool) ? others : [...others, [tool, text]]);
    },
  };
}
