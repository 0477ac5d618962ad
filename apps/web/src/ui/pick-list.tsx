import type { KeyboardEvent, ReactNode } from 'react';
import { isComposing } from './keys.ts';
import { useVisibleRows } from './use-visible-rows.ts';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
const JUMPS: Record<string, number> = { Home: Number.NEGATIVE_INFINITY, End: Number.POSITIVE_INFINITY };

/** The index to select after a navigation key; undefined for other keys. A text field keeps its own Home and End. */
export function indexAfterKey(event: KeyboardEvent, current: number, count: number): number | undefined {
  const step = STEPS[event.key] ?? (event.target instanceof HTMLInputElement ? undefined : JUMPS[event.key]);
  if (step === undefined || isComposing(event.nativeEvent) || count === 0) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, current + step));
}

interface PickListProps {
  /** Also the prefix of the options' ids: `<id>-<index>`. */
  id: string;
  label: string;
  count: number;
  current: number;
  rowHeight: number;
  className?: string;
  onPick(index: number, byKey: boolean): void;
  children(index: number): ReactNode;
}

/** A listbox of any length, which renders only the visible rows. */
export function PickList({ id, label, count, current, rowHeight, className = '', onPick, children }: PickListProps) {
  const { scroller, rows, onScroll } = useVisibleRows(count, rowHeight, current);

  function onKeyDown(event: KeyboardEvent) {
    const next = indexAfterKey(event, current, count);
    if (next !== undefined) onPick(next, true);
  }

  return (
    <div
      ref={scroller}
      id={id}
      role="listbox"
      aria-label={label}
      aria-activedescendant={rows.includes(current) ? `${id}-${current}` : undefined}
      tabIndex={0}
      hidden={count === 0}
      onKeyDown={onKeyDown}
      onScroll={onScroll}
      className={`min-h-0 overflow-y-auto ${className}`}
    >
      <div className="relative" style={{ height: count * rowHeight }}>
        {rows.map((index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox has the focus and the keys
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === current}
            aria-posinset={index + 1}
            aria-setsize={count}
            onClick={() => onPick(index, false)}
            style={{ top: index * rowHeight, height: rowHeight }}
            className="absolute inset-x-0 flex cursor-pointer flex-col justify-center border-l-2 border-transparent px-2.5 hover:bg-hover aria-selected:border-accent aria-selected:bg-accent-soft"
          >
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
