// biome-ignore-all lint/a11y/useSemanticElements: a table cannot place its rows absolutely
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active row
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys

import { t } from '@mcp-inspect/i18n/translate';
import { useId, useState } from 'react';
import { useRowMarks } from '../../data/findings.ts';
import { useSlots } from '../../data/slots.ts';
import { HeaderLine, LINE_CLASSES } from './cells.tsx';
import { select } from './log-state.ts';
import { EntryCells, RowCells } from './row-cells.tsx';
import { useKeys } from './use-keys.ts';
import type { Lines } from './use-lines.ts';
import { LINE_HEIGHT } from './use-scroll.ts';
import { timeAxis } from './waterfall.ts';

/**
 * How far the view has jumped in all, by a screen or more at a time. In a flood every update is such a jump. Keys that
 * leave this distance out reuse the lines' elements then, and a line that stays on screen still keeps its own.
 */
function useJumpedLines(first: number | undefined, count: number): number {
  const [last, setLast] = useState({ first: 0, jumped: 0 });
  if (first === undefined || first === last.first) return last.jumped;
  const distance = first - last.first;
  const jumped = last.jumped + (Math.abs(distance) >= count ? distance : 0);
  setLast({ first, jumped });
  return jumped;
}

export function RowList({ list }: { list: Lines }) {
  const { lines, lineCount, selectedLine, expansion, scroll } = list;
  const activeId = useId();
  const { FindingMark } = useSlots();
  const onKeyDown = useKeys(list);
  const marksOf = useRowMarks(lines.map(({ row }) => row.id));
  const jumped = useJumpedLines(lines[0]?.index, lines.length);
  const axis = timeAxis([...new Set(lines.map(({ row }) => row))]);
  return (
    <div
      ref={scroll.ref}
      role="treegrid"
      aria-label={t('Messages and events')}
      aria-rowcount={lineCount + 1}
      aria-activedescendant={lines.some(({ index }) => index === selectedLine) ? activeId : undefined}
      tabIndex={0}
      onScroll={scroll.onScroll}
      onKeyDown={onKeyDown}
      className="@container absolute inset-0 overflow-y-scroll [overflow-anchor:none]"
    >
      <div className="sticky top-0 h-full overflow-clip">
        <HeaderLine />
        {lines.map(({ index, row, entry }) => {
          const expanded = expansion?.row.id === row.id;
          return (
            <div
              key={index - jumped}
              id={index === selectedLine ? activeId : undefined}
              role="row"
              aria-rowindex={index + 2}
              aria-level={entry ? 2 : 1}
              aria-selected={index === selectedLine}
              aria-expanded={entry || row.entryCount < 2 ? undefined : expanded}
              onClick={(event) => (event.target as Element).closest('button') ?? select(row.id, entry)}
              style={{ top: (index + 1) * LINE_HEIGHT - scroll.offset }}
              className={`${LINE_CLASSES} cursor-default hover:bg-hover aria-selected:bg-accent-soft ${entry ? 'bg-panel' : ''}`}
            >
              {entry ? (
                <EntryCells row={row} entry={entry} axis={axis} />
              ) : (
                <RowCells
                  row={row}
                  expanded={expanded}
                  axis={axis}
                  mark={<FindingMark key={row.id} marks={marksOf(row.id)} />}
                />
              )}
            </div>
          );
        })}
      </div>
      <div style={{ height: scroll.range }} />
    </div>
  );
}
