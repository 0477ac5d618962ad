import { useCallback, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';

/** A short list is rendered in full, for screen readers and the browser's own search. */
const SHORT_LIST = 60;
/** Rows beyond each edge, since the browser scrolls before it tells us. */
const OVERSCAN = 3;

/**
 * The indexes to render of a list whose rows have one height, with `current` kept in view. A virtualizer library
 * would place every row again whenever the count changes, which is at each key of a search.
 */
export function useVisibleRows(count: number, rowHeight: number, current: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [height, setHeight] = useState(0);
  const [topRow, setTopRow] = useState(0);

  const measure = useCallback(() => {
    const { clientHeight, scrollTop } = scroller.current as HTMLDivElement;
    setHeight(clientHeight);
    setTopRow(Math.floor(scrollTop / rowHeight));
  }, [rowHeight]);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(scroller.current as HTMLDivElement);
    return () => observer.disconnect();
  }, [measure]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new list starts from the top or the selection
  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    const top = Math.max(0, current) * rowHeight;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + rowHeight - element.clientHeight));
    measure();
  }, [current, count, rowHeight, measure]);

  const pageRows = Math.ceil(height / rowHeight);
  const overscan = count <= SHORT_LIST ? SHORT_LIST : OVERSCAN;
  const first = Math.max(0, Math.min(topRow, count - pageRows) - overscan);
  const end = Math.min(count, topRow + pageRows + overscan);
  const rows = Array.from({ length: end - first }, (_, at) => first + at);
  // React would otherwise render after the frame that shows the scroll, which leaves that frame blank.
  return { scroller, rows, onScroll: () => flushSync(measure) };
}
