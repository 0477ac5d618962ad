import { sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import { RotateCw, TriangleAlert, Unplug } from 'lucide-react';
import { Suspense } from 'react';
import { useSession, useSessionCall, useSessionValue } from '../data/session.ts';
import { Banner } from '../ui/banner.tsx';
import { Button } from '../ui/button.tsx';
import { lazyExport } from '../ui/lazy-export.ts';
import { EmptyState, Loading, Spinner } from '../ui/notice.tsx';
import { attempt } from '../ui/toasts.tsx';
import { CancelButton, ConnectingView, WaitStatus } from './connecting.tsx';
import { RetryButtons } from './retry-buttons.tsx';

const WaitingForHost = lazyExport(() => import('../features/taps/waiting-for-host.tsx'), 'WaitingForHost');
const FailureView = lazyExport(() => import('./failure-view.tsx'), 'FailureView');
const FailureBanner = lazyExport(() => import('./failure-view.tsx'), 'FailureBanner');
const SignInView = lazyExport(() => import('../features/handshake/sign-in.tsx'), 'SignInView');
const SignInBanner = lazyExport(() => import('../features/handshake/sign-in.tsx'), 'SignInBanner');

function ConnectAgain() {
  const call = useSessionCall();
  return (
    <Button icon={RotateCw} onClick={() => attempt(() => call('restart', {}))}>
      {t('Connect again')}
    </Button>
  );
}

/** Fills the pane of a server that has listed nothing yet. */
export function ConnectionView() {
  const { overview, live, recording, signIn } = useSession();
  const { phase, failure } = overview;
  if (signIn) return <SignInView />;
  if (recording && recording.loaded < 1) return <Loading>{t('Reading the trace…')}</Loading>;
  if (phase === 'connecting' && overview.tapped && recording?.following) return <WaitingForHost />;
  if (phase === 'connecting' && recording?.following !== false) return <ConnectingView />;
  if (failure && failure.kind !== 'cancelled') return <FailureView />;
  return (
    <EmptyState icon={Unplug} title={recording ? t('Nothing was listed') : t('Disconnected')}>
      <p>
        {recording
          ? t('The trace ends before the server listed anything. The log shows what happened.')
          : t('The connection ended before the server listed anything. The log shows what happened.')}
      </p>
      {live && <RetryButtons />}
    </EmptyState>
  );
}

/** Shown above a server's lists and forms, which stay visible after it stops. */
export function ConnectionBanner() {
  const { overview, live, signIn } = useSession();
  const { phase, failure } = overview;
  if (signIn)
    return (
      <Suspense>
        <SignInBanner />
      </Suspense>
    );
  if ((phase === 'ready' && !overview.requestsFail) || !live) return null;
  if (phase === 'connecting') {
    return (
      <Banner tone="accent" icon={<Spinner />} actions={<CancelButton />}>
        <WaitStatus key={overview.connection} />
      </Banner>
    );
  }
  if (phase !== 'ready' && (!failure || failure.kind === 'cancelled')) {
    return (
      <Banner tone="neutral" icon={<Unplug size={14} aria-hidden />} actions={<ConnectAgain />}>
        <b className="font-medium">{t('Disconnected.')}</b>
        {sentenceGap()}
        {t('The log and your arguments are kept.')}
      </Banner>
    );
  }
  return (
    <Suspense>
      <FailureBanner />
    </Suspense>
  );
}

export function ProblemBanner() {
  const problem = useSessionValue(({ problem }) => problem && translate(problem));
  if (!problem) return null;
  return (
    <Banner tone="warn" icon={<TriangleAlert size={14} aria-hidden />}>
      {problem}
    </Banner>
  );
}
