import type { RowWindow } from '@mcp-inspect/trace';
import { useEffect, useEffectEvent, useState } from 'react';
import { useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { type Expansion, lineOfRow, linesIn, rowOfLine } from './lines.ts';
import { entryKey, useCleared, useFilter, useLogState, useSelectedRow } from './log-state.ts';
import { useRowExchange } from './use-row-exchange.ts';
import { useScroll } from './use-scroll.ts';

/** Windows start at multiples of this, so that a short scroll needs no new request. */
const STEP = 20;
const NO_ROWS: RowWindow = { rows: [], start: 0, matching: 0, total: 0, searched: 1 };

function usePosition(row: number | undefined, filter: string, version: unknown): number | undefined {
  const cleared = useCleared();
  const { data } = useQuery('rowPosition', row ? { filter, cleared, row } : undefined, version);
  return data !== undefined && data >= 0 ? data : undefined;
}

function useExpansion(filter: string, version: unknown): Expansion | undefined {
  const row = useLogState((state) => state.expanded);
  const position = usePosition(row, filter, version);
  const exchange = useRowExchange(row).data;
  return exchange && position !== undefined ? { position, row: exchange.row, entries: exchange.entries } : undefined;
}

/** The lines on screen. Only they and a few around them are fetched, however long the log is. */
export function useLines() {
  const filter = useFilter();
  const cleared = useCleared();
  const selected = useSelectedRow();
  const picked = useLogState((state) => state.picked);
  const [following, setFollowing] = useState(true);
  const [matching, setMatching] = useState(0);
  const [searches, setSearches] = useState(0);
  const version = `${useSessionValue(({ overview }) => overview.lastSeq)} ${searches}`;

  const expansion = useExpansion(filter, version);
  const lineCount = matching + (expansion?.entries.length ?? 0);
  const scroll = useScroll(lineCount, following, setFollowing);
  const start = Math.max(0, Math.floor(rowOfLine(scroll.firstLine, expansion) / STEP) - 1) * STEP;
  const count = scroll.pageLines + (following ? STEP : 3 * STEP);
  const { data, latest, error } = useQuery(
    'rows',
    { filter, cleared, start: scroll.isAtEnd ? 'end' : start, count },
    version,
  );
  const window = latest ?? NO_ROWS;
  if (window.matching !== matching) setMatching(window.matching);

  useEffect(() => {
    if (data && data.searched < 1) setSearches((done) => done + 1);
  }, [data]);

  // Follow mode would scroll a newly expanded row out of view.
  const expandedRow = expansion?.row.id;
  const revealExpandedRow = useEffectEvent(() => expansion && scroll.reveal(expansion.position));
  useEffect(() => {
    if (expandedRow) revealExpandedRow();
  }, [expandedRow]);

  const position = usePosition(selected, filter, version);
  const entries = picked && expansion?.row.id === selected ? (expansion?.entries ?? []) : [];
  const entryIndex = entries.findIndex((entry) => picked && entryKey(entry) === entryKey(picked));
  const selectedLine = position === undefined ? undefined : lineOfRow(position, expansion) + entryIndex + 1;

  const canReveal = selectedLine !== undefined && selectedLine < lineCount && scroll.height > 0;
  const revealKey = canReveal ? `${selected} ${entryIndex} ${cleared} ${filter}` : undefined;
  const revealSelection = useEffectEvent(() => selectedLine !== undefined && scroll.reveal(selectedLine));
  useEffect(() => {
    if (revealKey) revealSelection();
  }, [revealKey]);

  const lines = linesIn(window, scroll.firstLine, scroll.pageLines + 1, expansion);
  const loaded = latest !== undefined;
  return { window, loaded, error, lines, lineCount, selectedLine, expansion, scroll, following, setFollowing };
}

export type Lines = ReturnType<typeof useLines>;
