import { t } from '@mcp-inspect/i18n/translate';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Button } from '../../ui/button.tsx';

const NEAR_END = 8;
const DECISION = '[data-decision]';
const SPACE_BELOW_DECISION = 40;

/** Queued calls follow the one that waits, and must not push its buttons out of sight. */
function offsetOfDecision(scroller: HTMLElement): number {
  const bottom = scroller.querySelector(DECISION)?.getBoundingClientRect().bottom ?? Number.POSITIVE_INFINITY;
  return scroller.scrollTop + bottom - scroller.getBoundingClientRect().bottom + SPACE_BELOW_DECISION;
}

interface FollowingScrollerProps {
  label: string;
  /** When this changes, the view goes to the bottom again. */
  resumeOn?: unknown;
  children: ReactNode;
}

/** Stays at the bottom while its content grows, until the user scrolls up or opens a part of it. */
export function FollowingScroller({ label, resumeOn, children }: FollowingScrollerProps) {
  const scroller = useRef<HTMLElement>(null);
  const position = useRef({ follows: true, top: scroller.current?.scrollTop ?? 0 }).current;
  const [isAway, setAway] = useState(false);

  function update() {
    const element = scroller.current;
    if (!element) return;
    const bottom = element.scrollHeight - element.clientHeight;
    const end = Math.max(0, Math.min(bottom, offsetOfDecision(element)));
    // When the content shrinks, the browser scrolls too.
    const hasScrolled = Math.abs(element.scrollTop - Math.min(position.top, bottom)) > 1;
    if (Math.abs(element.scrollTop - end) < NEAR_END) position.follows = true;
    else if (hasScrolled) position.follows = false;
    if (position.follows) element.scrollTop = end;
    position.top = element.scrollTop;
    setAway(!position.follows);
  }
  function resume() {
    Object.assign(position, { follows: true, top: scroller.current?.scrollTop ?? 0 });
    update();
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: the functions use only refs and a state setter
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const observer = new ResizeObserver(update);
    for (const each of [element, element.firstElementChild as Element]) observer.observe(each);
    resume();
    return () => observer.disconnect();
  }, [resumeOn]);

  return (
    <div className="relative min-h-0 min-w-0 flex-1">
      <section
        ref={scroller}
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={update}
        onClickCapture={({ target }) => {
          if ((target as Element).closest('summary, [aria-expanded], [type=radio]')) position.follows = false;
          if ((target as Element).closest(`${DECISION} button`)) resume();
        }}
        className={`relative h-full overflow-y-auto ${isAway ? '' : '[overflow-anchor:none]'}`}
      >
        <div>{children}</div>
      </section>
      {isAway && (
        <Button icon={ArrowDown} onClick={resume} className="absolute right-4 bottom-2 shadow-md">
          {t('Go to the latest')}
        </Button>
      )}
    </div>
  );
}
