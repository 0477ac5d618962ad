import { t } from '@mcp-inspect/i18n/translate';
import { CirclePause, Play } from 'lucide-react';
import { useSession, useSessionCall } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { rich } from '../../ui/rich.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { heldTitle, showBreakpoints } from './held-labels.ts';

/** Shown on the other tabs, so that a held call does not look like a hung server. */
export function HeldBanner() {
  const call = useSessionCall();
  const [first, ...others] = useSession().breakpoints?.held ?? [];
  if (!first) return null;
  const title = <span className="font-mono text-xs">{heldTitle(first)}</span>;
  const actions = (
    <>
      <Button icon={Play} onClick={() => attempt(() => call('releaseHeld', {}))}>
        {others.length > 0 ? t('Continue all') : first.isCancelled ? t('Drop') : t('Continue')}
      </Button>
      <Button variant="primary" onClick={showBreakpoints}>
        {t('Review')}
      </Button>
    </>
  );
  return (
    <Banner tone="warn" icon={<CirclePause size={14} aria-hidden />} actions={actions}>
      <p className="truncate">
        <b className="font-medium">
          {first.from === 'client' ? t('Held on its way to the server:') : t('Held on its way to the client:')}
        </b>{' '}
        {others.length > 0 ? rich('{frame}, and {count, number} more', { frame: title, count: others.length }) : title}{' '}
        {first.isCancelled && <Badge tone="warn">{t('Its sender has stopped waiting')}</Badge>}
      </p>
    </Banner>
  );
}
