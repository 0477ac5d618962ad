import { t, translate } from '@mcp-inspect/i18n/translate';
import { describeDebugger, describeDebuggerTimeout, mayPause } from '@mcp-inspect/trace';
import { Bug } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useSession, useSessionCall } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { lazyExport } from '../../ui/lazy-export.ts';
import { Prose } from '../../ui/prose.tsx';
import { attempt } from '../../ui/toasts.tsx';

const AttachDialog = lazyExport(() => import('./attach-dialog.tsx'), 'AttachDialog');

export function DebuggerBanner() {
  const call = useSessionCall();
  const { overview, target, live } = useSession();
  const [showsSteps, setShowsSteps] = useState(false);
  const found = overview.debugger;
  if (!found) return null;
  const isUsable = mayPause(found) && found.state !== 'ended';
  const actions = isUsable && (
    <>
      {live && Boolean(target?.timeoutMs) && (
        <Button onClick={() => attempt(() => call('setTimeout', { timeoutMs: 0 }))}>{t('Turn the timeout off')}</Button>
      )}
      {found.state !== 'attached' && !found.connectsOut && (
        <Button aria-haspopup="dialog" onClick={() => setShowsSteps(true)}>
          {t('How to attach')}
        </Button>
      )}
    </>
  );
  return (
    <>
      <Banner tone={isUsable ? 'accent' : 'warn'} icon={<Bug size={14} aria-hidden />} actions={actions}>
        <Prose text={translate(describeDebugger(found))} />{' '}
        {isUsable && (
          <span className="text-muted">
            {live
              ? translate(describeDebuggerTimeout(found, target?.timeoutMs))
              : t("The host's own timeout keeps running.")}
          </span>
        )}
      </Banner>
      <Suspense>{showsSteps && <AttachDialog found={found} onClose={() => setShowsSteps(false)} />}</Suspense>
    </>
  );
}
