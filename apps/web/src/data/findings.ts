import { type Mark, type Subject, subjectKey } from '@mcp-inspect/checks/browser';
import type { ListKind } from '@mcp-inspect/protocol';
import { useMemo, useRef } from 'react';
import { useSessionValue } from './session.ts';
import { useQuery } from './use-query.ts';

/** A number that changes whenever the findings change. */
export const useFindingsVersion = (): number | undefined => useSessionValue(({ findings }) => findings?.version);

export function useRowMarks(rows: number[]): (row: number) => Mark[] | undefined {
  const version = useFindingsVersion();
  const { data } = useQuery('rowMarks', version === undefined ? undefined : { rows }, version);
  // Keep the last marks while a new query loads, so that they do not flicker when the log scrolls.
  const known = useRef(new Map<number, Mark[] | undefined>());
  if (data) known.current = new Map(rows.map((row, index) => [row, data[index]]));
  return (row) => known.current.get(row);
}

function useListMarks(kind: ListKind | undefined): Map<string, Mark[]> {
  const version = useFindingsVersion();
  const { data } = useQuery('catalogMarks', kind && version !== undefined ? { kind } : undefined, version);
  return useMemo(() => new Map(data), [data]);
}

/** Returns a lookup for the finding marks of a tab's entries. The Resources tab also includes the templates. */
export function useCatalogMarks(tab: ListKind): (entry?: Subject) => Mark[] | undefined {
  const [main, templates] = [useListMarks(tab), useListMarks(tab === 'resources' ? 'templates' : undefined)];
  return (entry) => entry && (entry.kind === 'templates' ? templates : main).get(subjectKey(entry));
}
