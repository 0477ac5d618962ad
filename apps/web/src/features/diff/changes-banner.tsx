import { t, translate } from '@mcp-inspect/i18n/translate';
import { GitCompareArrows, X } from 'lucide-react';
import { useState } from 'react';
import { navigate, useRoute } from '../../data/route.ts';
import { useCatalogVersion, useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';

import { CHANGE_LABELS } from './change-list.tsx';

/** Shows what the latest restart changed. */
export function ChangesBanner() {
  const version = useCatalogVersion();
  const connection = useSessionValue(({ overview }) => overview.connection);
  const step = useQuery('catalogChanges', { span: 'latest' }, version).data?.[0];
  const isTabOpen = useRoute(({ tab }) => tab === 'changes');
  const [dismissed, dismiss] = useState<number>();
  if (!step?.isRestart || step.connection !== connection || step.seq === dismissed || isTabOpen) return null;
  const [first] = step.changes;
  const detail = first?.details[0];
  const actions = (
    <>
      <Button onClick={() => navigate({ tab: 'changes', item: undefined, run: undefined })}>{t('Show changes')}</Button>
      <IconButton label={t('Dismiss')} icon={X} onClick={() => dismiss(step.seq)} />
    </>
  );
  return (
    <Banner
      tone={first?.breaking ? 'warn' : 'neutral'}
      icon={<GitCompareArrows size={14} aria-hidden />}
      actions={actions}
    >
      <p className="line-clamp-1">
        <b className="font-medium">{t('After the restart: {summary}.', { summary: step.summary })}</b>{' '}
        <code className="font-mono text-xs">
          {first?.kind === 'instructions' ? first.kind : first?.id} {detail?.path}
        </code>{' '}
        {detail ? translate(detail.message) : first && CHANGE_LABELS[first.change]}
        {(step.count > 1 || first?.details[1]) && ', …'}
      </p>
    </Banner>
  );
}
