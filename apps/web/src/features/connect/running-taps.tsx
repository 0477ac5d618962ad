import { t, translate } from '@mcp-inspect/i18n/translate';
import { describeTarget } from '@mcp-inspect/protocol';
import { useBackend } from '../../data/backend.ts';
import { targetName } from '../../data/session-name.ts';
import { followTap } from '../../data/taps.ts';
import { formatDateTime } from '../../ui/format-date.ts';
import { attempt } from '../../ui/toasts.tsx';

export function RunningTaps({ onFollow }: { onFollow?(): void }) {
  const taps = useBackend(({ app }) => app?.taps) ?? [];
  if (taps.length === 0) return null;
  return (
    <ul aria-label={t('Running taps')} className="divide-y overflow-hidden rounded-xl border">
      {taps.map(({ id, target, startedAt, tracePath, address, problem }) => (
        <li key={id}>
          <button
            type="button"
            disabled={problem !== undefined}
            onClick={() => attempt(() => followTap(tracePath).then(onFollow))}
            className="flex h-10 w-full items-center gap-2.5 px-3 text-left whitespace-nowrap -outline-offset-2 enabled:hover:bg-panel"
          >
            <span className="flex items-center gap-1.5 text-xs font-medium text-ok">
              <span className="size-2 rounded-full bg-current" />
              {t('running')}
            </span>{' '}
            <span className="max-w-48 shrink-0 truncate font-medium">{targetName(target)}</span>{' '}
            <span className="flex-1 truncate font-mono text-xs text-muted">
              {problem ? translate(problem) : `${address ? `${address} → ` : ''}${describeTarget(target)}`}
            </span>
            <span className="text-xs text-muted">{formatDateTime(startedAt)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
