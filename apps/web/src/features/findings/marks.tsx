import { SEVERITIES, type Subject } from '@mcp-inspect/checks/finding';
import type { Mark } from '@mcp-inspect/checks/queries';
import { translate } from '@mcp-inspect/i18n/translate';
import type { ListKind } from '@mcp-inspect/protocol/spec';
import { useMemo, useRef } from 'react';
import { useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { TONES } from '../../ui/badge.tsx';
import { SeverityIcon } from './severity.tsx';

/** Changes whenever a finding does. */
export const useFindingsVersion = (): number | undefined => useSessionValue(({ findings }) => findings?.version);

export function useRowMarks(rows: number[]): (row: number) => Mark[] | undefined {
  const version = useFindingsVersion();
  const { data } = useQuery('rowMarks', version === undefined ? undefined : { rows }, version);
  // While the log scrolls, the rows that stay keep their marks.
  const known = useRef(new Map<number, Mark[] | undefined>());
  if (data) known.current = new Map(rows.map((row, index) => [row, data[index]]));
  return (row) => known.current.get(row);
}

function useListMarks(kind: ListKind | undefined): Map<string, Mark[]> {
  const version = useFindingsVersion();
  const { data } = useQuery('catalogMarks', kind && version !== undefined ? { kind } : undefined, version);
  return useMemo(() => new Map(data), [data]);
}

/** The Resources tab lists the templates too. */
export function useCatalogMarks(tab: ListKind): (entry?: Subject) => Mark[] | undefined {
  const [main, templates] = [useListMarks(tab), useListMarks(tab === 'resources' ? 'templates' : undefined)];
  return (entry) => entry && (entry.kind === 'templates' ? templates : main).get(entry.id);
}

/** The sign on a log row or a catalog entry: its worst finding's icon. */
export function FindingMark({ marks = [] }: { marks?: Mark[] }) {
  const worst = SEVERITIES.map((each) => marks.find(({ severity }) => severity === each)).find(Boolean);
  if (!worst) return null;
  return (
    <span
      title={marks.map(({ rule, message }) => `${rule}: ${translate(message)}`).join('\n')}
      className="ml-auto flex shrink-0 items-center gap-0.5 text-xs text-muted tabular-nums"
    >
      <SeverityIcon severity={worst.severity} />
      {marks.length > 1 && marks.length}
    </span>
  );
}

/** On the tab, in the colour of the worst. */
export function FindingsCount() {
  const count = useSessionValue(({ findings }) => findings && findings.error + findings.warning + findings.hint);
  const tone = useSessionValue(({ findings }) => (findings?.error ? 'bad' : findings?.warning ? 'warn' : 'neutral'));
  if (count === undefined) return null;
  return <span className={`rounded-full px-1.5 text-xs tabular-nums ${TONES[tone ?? 'neutral']}`}>{count}</span>;
}
