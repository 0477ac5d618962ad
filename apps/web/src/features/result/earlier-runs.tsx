import { formatDuration } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { Row } from '@mcp-inspect/trace';
import { Undo2 } from 'lucide-react';
import { navigate } from '../../data/route.ts';
import { StatusBadge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { Time } from '../../ui/time.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { EditBadge } from './edit-badge.tsx';

interface EarlierRunsProps {
  runs: Row[];
  shown?: number;
  /** Puts a run's arguments back in the form. Absent where there is no form. */
  onRestore?(run: Row): Promise<void>;
}

export function EarlierRuns({ runs, shown, onRestore }: EarlierRunsProps) {
  return (
    <details open={runs.length > 1} className="shrink-0 border-t">
      <summary className="caption px-3 py-1">{t('Runs ({count})', { count: runs.length })}</summary>
      <ol aria-label={t('Earlier runs')} className="max-h-21 overflow-y-auto">
        {runs.map((run) => (
          <li
            key={run.id}
            className={`flex h-7 items-center pr-1 ${run.id === shown ? 'bg-accent-soft' : 'hover:bg-hover'}`}
          >
            <button
              type="button"
              aria-current={run.id === shown}
              onClick={() => navigate({ run: run === runs[0] ? undefined : String(run.id) })}
              className="flex h-full min-w-0 flex-1 items-center gap-2 px-3 text-left text-xs"
            >
              <span className="shrink-0 text-muted tabular-nums">
                <Time ms={run.t} />
              </span>
              {run.status && <StatusBadge status={run.status} />}
              <EditBadge row={run} />
              <span className="min-w-0 flex-1 truncate font-mono">{translate(run.summary) || run.name}</span>
              <span className="shrink-0 text-muted tabular-nums">
                {run.durationMs !== undefined && formatDuration(run.durationMs)}
              </span>
            </button>
            {onRestore && (
              <IconButton
                label={t('Put back in the form')}
                icon={Undo2}
                onClick={() => attempt(() => onRestore(run))}
              />
            )}
          </li>
        ))}
      </ol>
    </details>
  );
}
