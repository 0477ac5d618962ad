import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';

export const LINE_HEIGHT = 22;
/** Browsers cap an element's height, and lose precision well before the cap. */
const MAX_HEIGHT = 4_000_000;

/**
 * Scrolls over any number of lines under a one-line header. The offset is ours and the scrollbar only mirrors it, so
 * past the height that a browser allows, one of its pixels stands for several.
 */
export function useScroll(lines: number, following: boolean, setFollowing: (following: boolean) => void) {
  const ref = useRef<HTMLDivElement>(null);
  const mirrored = useRef(0);
  const [height, setHeight] = useState(0);
  const [chosen, setChosen] = useState(0);

  const room = Math.max(0, height - LINE_HEIGHT);
  const maxOffset = Math.max(0, lines * LINE_HEIGHT - room);
  const range = Math.min(maxOffset, MAX_HEIGHT);
  const scale = range > 0 ? maxOffset / range : 1;
  const offset = following ? maxOffset : Math.min(chosen, maxOffset);
  if (following && chosen !== offset) setChosen(offset);

  function scrollTo(next: number): void {
    setChosen(Math.max(0, next));
    setFollowing(next >= maxOffset - scale);
  }

  function reveal(line: number): void {
    const top = line * LINE_HEIGHT;
    const isFar = Math.abs(top - offset) > 2 * room;
    if (isFar) scrollTo(top - room / 2);
    else if (top < offset) scrollTo(top);
    else if (top + LINE_HEIGHT > offset + room) scrollTo(top + LINE_HEIGHT - room);
  }

  function onScroll(): void {
    const top = ref.current?.scrollTop ?? 0;
    if (Math.abs(top - mirrored.current) < 1) return;
    mirrored.current = top;
    scrollTo(top * scale);
  }

  // Scaled, a turn of the wheel would skip lines.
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
    // A move up that no scroll event has reported yet must not be undone by the next rows of a flood.
    const movedUp = element.scrollTop <= Math.min(mirrored.current, range) - 2;
    if (movedUp && following) return;
    if (Math.abs(element.scrollTop - offset / scale) >= 1) element.scrollTop = offset / scale;
    mirrored.current = element.scrollTop;
  }, [offset, scale, range, following]);

  const firstLine = Math.floor(offset / LINE_HEIGHT);
  return { ref, height, range, offset, firstLine, pageLines: Math.ceil(room / LINE_HEIGHT), onScroll, reveal };
}
