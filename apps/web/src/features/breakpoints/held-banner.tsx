import { CirclePause, Play } from 'lucide-react';
import { useSession, useSessionCall } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { destinationOf, heldTitle, showBreakpoints } from './held-labels.ts';

/** On every other tab, so that a call which waits for a person never looks hung. */
export function HeldBanner() {
  const call = useSessionCall();
  const [first, ...others] = useSession().breakpoints?.held ?? [];
  if (!first) return null;
  const actions = (
    <>
      <Button icon={Play} onClick={() => attempt(() => call('releaseHeld', {}))}>
        {others.length > 0 ? 'Continue all' : 'Continue'}
      </Button>
      <Button variant="primary" onClick={showBreakpoints}>
        Review
      </Button>
    </>
  );
  return (
    <Banner tone="warn" icon={<CirclePause size={14} aria-hidden />} actions={actions}>
      <p className="truncate">
        <b className="font-medium">Held on its way to the {destinationOf(first)}:</b>{' '}
        <span className="font-mono text-xs">{heldTitle(first)}</span>
        {others.length > 0 && `, and ${others.length} more`}
      </p>
    </Banner>
  );
}
