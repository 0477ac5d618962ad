import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';

export const LINE_HEIGHT = 22;
/** Browsers cap an element's height, and lose precision well before the cap. */
const MAX_HEIGHT = 4_000_000;

/**
 * Virtual scrolling for any number of lines under a one-line header. The offset is kept in state and copied to the
 * scrollbar. If the content is taller than MAX_HEIGHT, one pixel of `scrollTop` stands for several pixels of content.
 */
export function useScroll(lines: number, following: boolean, setFollowing: (following: boolean) => void) {
  const ref = useRef<HTMLDivElement>(null);
  const lastScrollTop = useRef(0);
  const [height, setHeight] = useState(0);
  const [requestedOffset, setRequestedOffset] = useState(0);

  const viewHeight = Math.max(0, height - LINE_HEIGHT);
  const maxOffset = Math.max(0, lines * LINE_HEIGHT - viewHeight);
  const range = Math.min(maxOffset, MAX_HEIGHT);
  const scale = range > 0 ? maxOffset / range : 1;
  const offset = following ? maxOffset : Math.min(requestedOffset, maxOffset);
  if (following && requestedOffset !== offset) setRequestedOffset(offset);

  function scrollTo(next: number): void {
    setRequestedOffset(Math.max(0, next));
    setFollowing(next >= maxOffset - scale);
  }

  function reveal(line: number): void {
    const top = line * LINE_HEIGHT;
    const isFar = Math.abs(top - offset) > 2 * viewHeight;
    if (isFar) scrollTo(top - viewHeight / 2);
    else if (top < offset) scrollTo(top);
    else if (top + LINE_HEIGHT > offset + viewHeight) scrollTo(top + LINE_HEIGHT - viewHeight);
  }

  function onScroll(): void {
    const top = ref.current?.scrollTop ?? 0;
    if (Math.abs(top - lastScrollTop.current) < 1) return;
    lastScrollTop.current = top;
    scrollTo(top * scale);
  }

  // While the offset is scaled, native wheel scrolling would skip lines.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (scale === 1 || event.ctrlKey) return;
    event.preventDefault();
    scrollTo(offset + event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_HEIGHT));
  });

  useEffect(() => {
    const element = ref.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setHeight(element.clientHeight));
    const listener = (event: WheelEvent) => onWheel(event);
    observer.observe(element);
    element.addEventListener('wheel', listener, { passive: false });
    return () => {
      observer.disconnect();
      element.removeEventListener('wheel', listener);
    };
  }, []);

  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    // The user may have scrolled up before the scroll event fires. New rows must not undo that.
    const movedUp = element.scrollTop <= Math.min(lastScrollTop.current, range) - 2;
    if (movedUp && following) return;
    if (Math.abs(element.scrollTop - offset / scale) >= 1) element.scrollTop = offset / scale;
    lastScrollTop.current = element.scrollTop;
  }, [offset, scale, range, following]);

  const firstLine = Math.floor(offset / LINE_HEIGHT);
  const pageLines = Math.ceil(viewHeight / LINE_HEIGHT);
  // A filter can leave the offset past the end. The view then moves with the end while a search adds rows.
  const isAtEnd = following || requestedOffset > maxOffset;
  return { ref, height, range, offset, firstLine, pageLines, isAtEnd, onScroll, reveal };
}
