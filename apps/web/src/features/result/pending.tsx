import { clip } from '@mcp-inspect/json/text';
import type { Exchange } from '@mcp-inspect/trace/view/exchange-queries';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Spinner } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';

export function Pending({ exchange: { row, progress: news = {} } }: { exchange: Exchange }) {
  const call = useSessionCall();
  const isLive = useSessionValue(({ live }) => live !== undefined);
  const asksUser = useSessionValue(({ live }) => live?.questions.some((question) => question.row === row.id));
  const { progress, total, message, task } = news;
  const waiting = asksUser
    ? 'Waiting for your answer…'
    : isLive
      ? 'Waiting for the server…'
      : 'No reply is in the trace.';
  return (
    <div className="space-y-2 rounded-md border p-2.5">
      <div className="flex items-center gap-2">
        {isLive && <Spinner />}
        <p className="min-w-0 flex-1 wrap-anywhere">{message && !asksUser ? clip(message) : waiting}</p>
        {isLive && <Button onClick={() => attempt(() => call('cancel', { row: row.id }))}>Cancel</Button>}
      </div>
      {progress !== undefined && (
        <div className="flex items-center gap-2 text-xs text-muted tabular-nums">
          <progress aria-label="Progress" className="flex-1" value={total ? progress : undefined} max={total} />
          {total ? `${progress} of ${total}` : progress}
        </div>
      )}
      {task && (
        <p className="flex items-center gap-2 text-xs text-muted">
          <span className="truncate">
            Task <code>{clip(task.id)}</code>
          </span>
          {task.status && <Badge tone="accent">{clip(task.status, 40)}</Badge>}
        </p>
      )}
    </div>
  );
}
