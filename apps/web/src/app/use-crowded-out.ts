import { useLayoutEffect, useRef, useState } from 'react';

const widthOf = (element: Element) => element.getBoundingClientRect().width;

/**
 * The ids of the tabs that must leave a bar for the rest to fit in one row. They are taken from `spare`, in order.
 * A tab that leaves must stay in the bar unseen, so that it can still be measured. `layout` names what the bar holds.
 */
export function useCrowdedOut(spare: string[], layout: string) {
  const barRef = useRef<HTMLDivElement>(null);
  const [crowdedOut, setCrowdedOut] = useState('');
  // biome-ignore lint/correctness/useExhaustiveDependencies: other tabs are other elements to measure
  useLayoutEffect(() => {
    const bar = barRef.current as HTMLElement;
    const parts = [...bar.querySelectorAll('[role=tablist] > *, [role=tablist] ~ *')];
    const observer = new ResizeObserver(() => {
      let excess = parts.reduce((sum, part) => sum + widthOf(part), -widthOf(bar));
      const leaving = spare.filter((id) => {
        if (excess <= 0) return false;
        excess -= widthOf(bar.querySelector(`#tab-${id}`) as Element);
        return true;
      });
      setCrowdedOut(leaving.join());
    });
    for (const element of [bar, ...parts]) observer.observe(element);
    return () => observer.disconnect();
  }, [spare.join(), layout]);
  return [barRef, crowdedOut.split(',')] as const;
}
