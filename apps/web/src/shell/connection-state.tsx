import { CircleAlert, RotateCw, TriangleAlert, Unplug } from 'lucide-react';
import { useSession, useSessionCall, useSessionValue } from '../backend/session.ts';
import { Button } from '../ui/button.tsx';
import { EmptyState, Spinner } from '../ui/notice.tsx';
import { attempt } from '../ui/toasts.tsx';
import { Banner } from './banner.tsx';
import { CancelButton, ConnectingView, Waiting } from './connecting.tsx';
import { FailureView, RetryButtons, Stderr } from './failure-view.tsx';

function ConnectAgain() {
  const call = useSessionCall();
  return (
    <Button icon={RotateCw} onClick={() => attempt(() => call('restart', {}))}>
      Connect again
    </Button>
  );
}

/** Fills the pane of a server that has listed nothing yet. */
export function ConnectionView() {
  const { overview, live, recording } = useSession();
  const { phase, failure } = overview;
  if (recording && recording.loaded < 1) return <EmptyState title="Reading the trace…" />;
  if (phase === 'connecting' && recording?.following !== false) return <ConnectingView />;
  if (failure && failure.kind !== 'cancelled') return <FailureView failure={failure} />;
  return (
    <EmptyState icon={Unplug} title={recording ? 'Nothing was listed' : 'Disconnected'}>
      <p>
        The {recording ? 'trace ends' : 'connection ended'} before the server listed anything. The log shows how far it
        came.
      </p>
      {live && <RetryButtons />}
    </EmptyState>
  );
}

/** Over a server's lists and forms, which stay when it stops. */
export function ConnectionBanner() {
  const { overview, live } = useSession();
  const { phase, failure } = overview;
  if (phase === 'ready' || !live) return null;
  if (phase === 'connecting') {
    return (
      <Banner tone="accent" icon={<Spinner />} actions={<CancelButton />}>
        <Waiting key={overview.connection} />
      </Banner>
    );
  }
  if (!failure || failure.kind === 'cancelled') {
    return (
      <Banner tone="neutral" icon={<Unplug size={14} aria-hidden />} actions={<ConnectAgain />}>
        <b className="font-medium">Disconnected.</b> The log and your arguments are kept.
      </Banner>
    );
  }
  return (
    <Banner tone="bad" icon={<CircleAlert size={14} aria-hidden />} actions={<RetryButtons />}>
      <p className="font-medium">{failure.message}</p>
      {failure.stderr?.length ? (
        <details>
          <summary className="truncate font-mono text-xs/5">{failure.stderr.findLast((line) => line.trim())}</summary>
          <Stderr lines={failure.stderr} className="mt-1 max-h-40 bg-surface" />
        </details>
      ) : null}
    </Banner>
  );
}

export function ProblemBanner() {
  const problem = useSessionValue((session) => session.problem);
  if (!problem) return null;
  return (
    <Banner tone="warn" icon={<TriangleAlert size={14} aria-hidden />}>
      {problem}
    </Banner>
  );
}
