import { type KeyboardEvent, useRef } from 'react';
import { useSessionCall } from '../../data/session.ts';
import { attempt } from '../../ui/toasts.tsx';
import { entryOfLine, rowOfLine } from './lines.ts';
import { select, toggleExpanded, useCleared, useFilter, useLogState, useSelectedRow } from './log-state.ts';
import type { Lines } from './use-lines.ts';

/** Arrows, Page Up and Down, Home and End move the selection; Right and Left open and close a row. */
export function useKeys({ window, lines, lineCount, selectedLine, expansion, scroll }: Lines) {
  const call = useSessionCall();
  const filter = useFilter();
  const cleared = useCleared();
  const selected = useSelectedRow();
  const { expanded, picked } = useLogState((state) => state);
  // A held key can repeat before the proxy reports the new `selectedLine`. The next move then starts from this one.
  const lastMove = useRef<{ line: number; row?: number }>(undefined);

  async function moveTo(targetLine: number): Promise<void> {
    const move: typeof lastMove.current = { line: Math.max(0, Math.min(targetLine, lineCount - 1)), row: selected };
    lastMove.current = move;
    const start = rowOfLine(move.line, expansion);
    const row = window.rows[start - window.start] ?? (await call('rows', { filter, cleared, start, count: 1 })).rows[0];
    if (!row || lastMove.current !== move) return;
    move.row = row.id;
    select(row.id, entryOfLine(move.line, expansion), { replace: selected !== undefined });
  }

  function moveBy(step: number): Promise<void> {
    const remembered = lastMove.current?.row === selected ? lastMove.current?.line : undefined;
    const from = selectedLine ?? remembered;
    return moveTo(from === undefined ? ((step > 0 ? lines[0] : lines.at(-1))?.index ?? 0) : from + step);
  }

  function open(): unknown {
    if (expanded === selected) return moveBy(1);
    const row = window.rows.find(({ id }) => id === selected);
    return row && row.entryCount > 1 && toggleExpanded(row.id);
  }

  const page = Math.max(1, scroll.pageLines - 1);
  const actions: Record<string, () => unknown> = {
    ArrowDown: () => moveBy(1),
    ArrowUp: () => moveBy(-1),
    PageDown: () => moveBy(page),
    PageUp: () => moveBy(-page),
    Home: () => moveTo(0),
    End: () => moveTo(lineCount),
    ArrowRight: open,
    ArrowLeft: () => (picked ? select(selected) : selected && expanded === selected && toggleExpanded(selected)),
    Escape: () => select(undefined),
  };

  return (event: KeyboardEvent) => {
    const action = event.altKey || event.ctrlKey || event.metaKey ? undefined : actions[event.key];
    if (!action) return;
    event.preventDefault();
    void attempt(action);
  };
}
