import { formatBytes } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { PastTrace } from '@mcp-inspect/inspector/contract';
import { describeTarget } from '@mcp-inspect/protocol';
import { FileClock, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { call } from '../../data/backend.ts';
import { showSession } from '../../data/route.ts';
import { targetName } from '../../data/session-name.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy.tsx';
import { formatDateTime } from '../../ui/format-date.ts';
import { attempt } from '../../ui/toasts.tsx';

export function PastSession({ trace, onDeleted }: { trace: PastTrace; onDeleted(): unknown }) {
  const { path, target, bytes, isBeingWritten, problem, startedAt = trace.modifiedAt } = trace;
  const [isConfirming, setConfirming] = useState(false);
  const name = target ? targetName(target) : path.replace(/.*[\\/]/, '');
  const open = () => attempt(async () => showSession((await call('openTrace', { path })).session));
  const remove = () => attempt(() => call('deleteTrace', { path }).then(onDeleted));
  return (
    <li className="flex items-center pr-2 hover:bg-panel">
      <button
        type="button"
        title={path}
        onClick={open}
        className="flex h-10 min-w-0 flex-1 items-center gap-2.5 px-3 text-left whitespace-nowrap -outline-offset-2"
      >
        <FileClock size={14} className="shrink-0 text-muted" aria-hidden />
        <span className="max-w-48 shrink-0 truncate font-medium">{name}</span>{' '}
        <span className="flex-1 truncate font-mono text-xs text-muted">
          {target ? describeTarget(target) : problem && translate(problem)}
        </span>
        {problem && <Badge tone="warn">{t('cannot be read')}</Badge>}
        {trace.tap && <Badge>{t('tap')}</Badge>}
        {isBeingWritten && <Badge tone="ok">{t('running')}</Badge>}
        <span className="w-14 shrink-0 text-right text-xs text-muted tabular-nums">{formatBytes(bytes)}</span>
        <time dateTime={startedAt} className="text-xs text-muted tabular-nums">
          {formatDateTime(startedAt)}
        </time>
      </button>
      {isConfirming ? (
        <Button className="mr-1 text-bad" onClick={remove}>
          {t('Delete for good')}
        </Button>
      ) : (
        <CopyButton label={t("Copy the path of {name}'s trace", { name })} text={path} />
      )}
      <IconButton
        label={t("Delete {name}'s trace", { name })}
        icon={Trash2}
        disabled={isBeingWritten}
        aria-pressed={isConfirming}
        onClick={() => setConfirming(!isConfirming)}
      />
    </li>
  );
}
