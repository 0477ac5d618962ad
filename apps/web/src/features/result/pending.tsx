import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import type { Exchange } from '@mcp-inspect/trace';
import { useIsLive, useSessionCall, useWaitingForAnswerText } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { lazyWithSuspense } from '../../ui/lazy-export.ts';
import { Spinner } from '../../ui/notice.tsx';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { rich } from '../../ui/rich.tsx';
import { attempt } from '../../ui/toasts.tsx';

const WaitTimer = lazyWithSuspense(() => import('./wait-timer.tsx'), 'WaitTimer');

export function Pending({ exchange: { row, progress: update = {} } }: { exchange: Exchange }) {
  const call = useSessionCall();
  const isLive = useIsLive();
  const waitForAnswer = useWaitingForAnswerText(row.id);
  const { progress, total, message, task } = update;
  const cancel = () => attempt(() => call('cancel', { row: row.id }));
  usePaletteActions([
    { label: t('Stop this call'), detail: row.name, isCurrent: true, disabled: !isLive, run: cancel },
  ]);

  function describeWait(): string {
    if (waitForAnswer) return waitForAnswer;
    if (row.intervention === 'held') return t('Waiting for you at a breakpoint…');
    if (row.intervention === 'drop') return t('A message of this call was dropped at a breakpoint.');
    if (message) return clip(message);
    return isLive ? t('Waiting for the server…') : t('The trace contains no reply.');
  }

  return (
    <div className="space-y-2 rounded-md border p-2.5">
      <div className="flex items-center gap-2">
        {isLive && <Spinner />}
        <p className="min-w-0 flex-1 wrap-anywhere">{describeWait()}</p>
        {isLive && <Button onClick={cancel}>{t('Cancel')}</Button>}
      </div>
      {isLive && row.kind === 'request' && row.from === 'client' && <WaitTimer row={row} />}
      {progress !== undefined && (
        <div className="flex items-center gap-2 text-xs text-muted tabular-nums">
          <progress aria-label={t('Progress')} className="flex-1" value={total ? progress : undefined} max={total} />
          {total ? t('{progress} of {total}', { progress, total }) : progress}
        </div>
      )}
      {task && (
        <p className="flex items-center gap-2 text-xs text-muted">
          <span className="truncate">{rich('Task {id}', { id: <code>{clip(task.id)}</code> })}</span>
          {task.status && <Badge tone="accent">{clip(task.status, 40)}</Badge>}
        </p>
      )}
    </div>
  );
}
