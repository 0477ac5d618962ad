import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import type { Exchange } from '@mcp-inspect/trace';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Spinner } from '../../ui/notice.tsx';
import { rich } from '../../ui/rich.tsx';
import { attempt } from '../../ui/toasts.tsx';

export function Pending({ exchange: { row, progress: update = {} } }: { exchange: Exchange }) {
  const call = useSessionCall();
  const isLive = useSessionValue(({ live }) => live !== undefined);
  const asksUser = useSessionValue(({ live }) => live?.questions.some((question) => question.row === row.id));
  const { progress, total, message, task } = update;
  const waiting = asksUser
    ? t('Waiting for your answer…')
    : isLive
      ? t('Waiting for the server…')
      : t('The trace contains no reply.');
  return (
    <div className="space-y-2 rounded-md border p-2.5">
      <div className="flex items-center gap-2">
        {isLive && <Spinner />}
        <p className="min-w-0 flex-1 wrap-anywhere">{message && !asksUser ? clip(message) : waiting}</p>
        {isLive && <Button onClick={() => attempt(() => call('cancel', { row: row.id }))}>{t('Cancel')}</Button>}
      </div>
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
