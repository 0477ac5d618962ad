import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { isComposing } from './keys.ts';

const SHORT_LIST = 60;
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
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    // A short list is rendered in full, for screen readers and the browser's own search.
    overscan: count <= SHORT_LIST ? SHORT_LIST : 4,
  });
  const rows = list.getVirtualItems();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new list starts from the top or the selection
  useEffect(() => list.scrollToIndex(Math.max(0, current)), [list, current, count]);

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
      aria-activedescendant={rows.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
      tabIndex={0}
      hidden={count === 0}
      onKeyDown={onKeyDown}
      className={`min-h-0 overflow-y-auto ${className}`}
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox has the focus and the keys
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === current}
            aria-posinset={index + 1}
            aria-setsize={count}
            onClick={() => onPick(index, false)}
            style={{ top: start, height: rowHeight }}
            className="absolute inset-x-0 grid cursor-pointer grid-cols-1 content-center border-l-2 border-transparent px-2.5 hover:bg-hover aria-selected:border-accent aria-selected:bg-accent-soft"
          >
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
