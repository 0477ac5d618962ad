import { describeTarget } from '@mcp-inspect/protocol/target';
import { useEffect, useState } from 'react';
import { useSession, useSessionCall, useSessionValue } from '../data/session.ts';
import { useLiveQuery } from '../data/use-query.ts';
import { Button } from '../ui/button.tsx';
import { Spinner } from '../ui/notice.tsx';
import { attempt } from '../ui/toasts.tsx';
import { ConnectionSteps } from './connection-steps.tsx';

const SLOW_SECONDS = 5;

/** Seconds since `start` on the trace's clock, which the page hears of only when something happens. */
function useSecondsSince(start: number | undefined): number {
  const lastT = useSessionValue(({ overview }) => overview.lastT) ?? 0;
  const [quietMs, setQuietMs] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each event ends a silence
  useEffect(() => {
    const heardAt = performance.now();
    setQuietMs(0);
    const timer = setInterval(() => setQuietMs(performance.now() - heardAt), 250);
    return () => clearInterval(timer);
  }, [lastT]);
  return Math.floor((lastT - (start ?? lastT) + quietMs) / 1000);
}

function useWait() {
  const rows = useLiveQuery('handshake', {}).data?.steps.map(({ row }) => row) ?? [];
  const methods = rows.filter((row) => row.status === 'pending' && row.method).map((row) => row.method);
  const what = methods.length > 0 ? `a reply to ${methods.join(' or ')}` : 'the server';
  return { text: `Waiting for ${what}`, seconds: useSecondsSince(rows[0]?.t) };
}

function WaitLine({ text, seconds }: { text: string; seconds: number }) {
  return (
    <p>
      {text}…{' '}
      <span role="timer" className="text-muted tabular-nums">
        {seconds} s
      </span>
    </p>
  );
}

export const Waiting = () => <WaitLine {...useWait()} />;

export function CancelButton() {
  const call = useSessionCall();
  return <Button onClick={() => attempt(() => call('disconnect', {}))}>Cancel</Button>;
}

export function ConnectingView() {
  const { target, live, overview } = useSession();
  const wait = useWait();
  const { steps = [], output = [] } = useLiveQuery('connectionReport', {}).data ?? {};
  const lastWords = output.findLast(({ text }) => text.trim())?.text;
  const isProcess = overview.transport === 'stdio';
  return (
    <div className="flex h-full flex-col items-center justify-center gap-2.5 p-6 text-center">
      <h2 className="flex items-center gap-2 text-base font-semibold">
        <Spinner />
        {isProcess ? 'Starting the server' : 'Connecting'}
      </h2>
      {target && <p className="wire line-clamp-3 max-w-2xl rounded-md bg-hover px-2">{describeTarget(target)}</p>}
      <ConnectionSteps steps={steps} />
      <WaitLine {...wait} />
      {lastWords && <p className="max-w-2xl truncate font-mono text-xs text-muted">{lastWords}</p>}
      {wait.seconds >= SLOW_SECONDS && isProcess && (
        <p className="max-w-md text-muted">
          A first run of npx or uvx may still be downloading. Otherwise, check that the server reads from stdin. What it
          prints is in the log below.
        </p>
      )}
      {live && <CancelButton />}
    </div>
  );
}
