import { t } from '@mcp-inspect/i18n/translate';
import { describeTarget } from '@mcp-inspect/protocol';
import { useEffect, useState } from 'react';
import { useSession, useSessionCall, useSessionValue } from '../data/session.ts';
import { useLiveQuery } from '../data/use-query.ts';
import { Button } from '../ui/button.tsx';
import { Spinner } from '../ui/notice.tsx';
import { attempt } from '../ui/toasts.tsx';
import { ConnectionSteps } from './connection-steps.tsx';

const SLOW_SECONDS = 5;

/** Seconds since `start` on the trace's clock, plus the local time since the last event. */
function useSecondsSince(start: number | undefined): number {
  const lastEventTime = useSessionValue(({ overview }) => overview.lastT) ?? 0;
  const [idleMs, setIdleMs] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each event resets the idle time
  useEffect(() => {
    const lastEventAt = performance.now();
    setIdleMs(0);
    const timer = setInterval(() => setIdleMs(performance.now() - lastEventAt), 250);
    return () => clearInterval(timer);
  }, [lastEventTime]);
  return Math.floor((lastEventTime - (start ?? lastEventTime) + idleMs) / 1000);
}

function useWaitStatus() {
  const rows = useLiveQuery('handshake', {}).data?.steps.map(({ row }) => row) ?? [];
  const methods = rows.flatMap(({ status, method }) => (status === 'pending' && method ? [method] : []));
  const text = methods.length > 0 ? t('Waiting for a reply to {methods}…', { methods }) : t('Waiting for the server…');
  return { text, seconds: useSecondsSince(rows[0]?.t) };
}

function WaitLine({ text, seconds }: { text: string; seconds: number }) {
  return (
    <p>
      {text}{' '}
      <span role="timer" className="text-muted tabular-nums">
        {t('{seconds} s', { seconds })}
      </span>
    </p>
  );
}

export const WaitStatus = () => <WaitLine {...useWaitStatus()} />;

export function CancelButton() {
  const call = useSessionCall();
  return <Button onClick={() => attempt(() => call('disconnect', {}))}>{t('Cancel')}</Button>;
}

export function ConnectingView() {
  const { target, live, overview } = useSession();
  const wait = useWaitStatus();
  const { steps = [], output = [] } = useLiveQuery('connectionReport', {}).data ?? {};
  const lastLine = output.findLast(({ text }) => text.trim())?.text;
  const isProcess = overview.transport === 'stdio';
  return (
    <div className="flex h-full flex-col items-center justify-center gap-2.5 p-6 text-center">
      <h2 className="flex items-center gap-2 text-base font-semibold">
        <Spinner />
        {isProcess ? t('Starting the server') : t('Connecting')}
      </h2>
      {target && <p className="wire line-clamp-3 max-w-2xl rounded-md bg-hover px-2">{describeTarget(target)}</p>}
      <ConnectionSteps steps={steps} />
      <WaitLine {...wait} />
      {lastLine && <p className="max-w-2xl truncate font-mono text-xs text-muted">{lastLine}</p>}
      {wait.seconds >= SLOW_SECONDS && isProcess && !overview.debugger?.waitsAtStart && (
        <p className="max-w-md text-muted">
          {t(
            'A first run of npx or uvx may still be downloading. Otherwise, check that the server reads from stdin. Its output is in the log below.',
          )}
        </p>
      )}
      {live && <CancelButton />}
    </div>
  );
}
