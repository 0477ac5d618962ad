import { t } from '@mcp-inspect/i18n/translate';
import { describeTarget, type Target } from '@mcp-inspect/protocol';
import { Globe, Pencil, Terminal, X } from 'lucide-react';
import { call } from '../../data/backend.ts';
import { targetName } from '../../data/session-name.ts';
import { useAppQuery } from '../../data/use-query.ts';
import { Badge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { formatDateTime } from '../../ui/format-date.ts';
import { Notice } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { Section } from './section.tsx';

interface RecentTargetsProps {
  busy: boolean;
  onConnect(target: Target): void;
  onEdit(target: Target): void;
}

export function RecentTargets({ busy, onConnect, onEdit }: RecentTargetsProps) {
  const { data: recents, error, refresh } = useAppQuery('recents', {});
  const forget = (target: Target) => attempt(() => call('forgetRecent', { target }).then(refresh));
  if (!recents) return error && <Notice tone="warn">{error}</Notice>;
  if (recents.length === 0) return null;
  return (
    <Section title={t('Recent')}>
      <ul className="divide-y overflow-hidden rounded-xl border">
        {recents.map(({ target, needsSecrets, needsFolder, usedAt }) => {
          const Icon = 'url' in target ? Globe : Terminal;
          const name = targetName(target);
          const summary =
            'url' in target || !target.cwd
              ? describeTarget(target)
              : t('{command} in {folder}', { command: describeTarget(target), folder: target.cwd });
          return (
            <li key={JSON.stringify(target)} className="flex items-center pr-2 hover:bg-panel">
              <button
                type="button"
                disabled={busy}
                title={summary}
                onClick={() => (needsSecrets || needsFolder ? onEdit : onConnect)(target)}
                className="flex h-10 min-w-0 flex-1 items-center gap-2.5 px-3 text-left whitespace-nowrap -outline-offset-2"
              >
                <Icon size={14} className="shrink-0 text-muted" aria-hidden />
                <span className="max-w-48 shrink-0 truncate font-medium">{name}</span>{' '}
                <span className="flex-1 truncate font-mono text-xs text-muted">{summary}</span>
                {target.protocol && <Badge>{target.protocol}</Badge>}
                {needsSecrets && <Badge tone="warn">{t('needs secrets')}</Badge>}
                {needsFolder && <Badge tone="warn">{t('check the folder')}</Badge>}
                <time dateTime={usedAt} className="text-xs text-muted">
                  {formatDateTime(usedAt)}
                </time>
              </button>
              <IconButton label={t('Edit {name}', { name })} icon={Pencil} onClick={() => onEdit(target)} />
              <IconButton label={t('Forget {name}', { name })} icon={X} onClick={() => forget(target)} />
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
