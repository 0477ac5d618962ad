import { t } from '@mcp-inspect/i18n/translate';
import type { Row } from '@mcp-inspect/trace';
import { useEffect, useState } from 'react';
import { useSessionCall } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { attempt } from '../../ui/toasts.tsx';

const TICK_MS = 250;

/** The trace's clock, which runs on from the last time that it was read. */
function useClock(readAt: number | undefined): number | undefined {
  const [now, setNow] = useState(readAt);
  useEffect(() => {
    if (readAt === undefined) return;
    const offset = readAt - performance.now();
    setNow(readAt);
    const timer = setInterval(() => setNow(performance.now() + offset), TICK_MS);
    return () => clearInterval(timer);
  }, [readAt]);
  return now;
}

function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** How long a pending request has waited, and when it times out. */
export function WaitTimer({ row }: { row: Row }) {
  const call = useSessionCall();
  const { now: readAt, at } = useLiveQuery('deadline', { row: row.id }).data ?? {};
  const now = useClock(readAt) ?? row.t;
  const hasDeadline = typeof at === 'number';
  const keepWaiting = () => attempt(() => call('keepWaiting', { row: row.id }));
  usePaletteActions([
    { label: t('Keep waiting for this call'), detail: row.name, disabled: !hasDeadline, run: keepWaiting },
  ]);

  function describeDeadline(): string | undefined {
    if (hasDeadline) return t('Times out in {seconds} s.', { seconds: Math.max(0, Math.ceil((at - now) / 1000)) });
    if (readAt === undefined) return undefined;
    return at === 'never' ? t('No timeout. It waits until you cancel it.') : t('The timeout is paused.');
  }

  return (
    <div className="flex min-h-7 items-center gap-2 text-xs text-muted tabular-nums">
      <span role="timer" aria-label={t('Time waited')} className="font-medium text-ink">
        {minutesAndSeconds(Math.max(0, Math.floor((now - row.t) / 1000)))}
      </span>
      <span className="min-w-0 flex-1">{describeDeadline()}</span>
      {hasDeadline && (
        <Button className="text-sm text-ink" title={t('Remove the timeout of this call')} onClick={keepWaiting}>
          {t('Keep waiting')}
        </Button>
      )}
    </div>
  );
}
