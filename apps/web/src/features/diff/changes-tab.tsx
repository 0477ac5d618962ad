import { t, translate } from '@mcp-inspect/i18n/translate';
import type { CatalogChanges } from '@mcp-inspect/trace';
import { GitCompareArrows, ScrollText } from 'lucide-react';
import { useState } from 'react';
import { showRow } from '../../data/route.ts';
import { useCatalogVersion } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { EmptyState, Notice } from '../../ui/notice.tsx';
import { rich } from '../../ui/rich.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { Time } from '../../ui/time.tsx';
import { ChangeList } from './change-list.tsx';

const SPANS = ['each', 'all'] as const;
const SPAN_LABELS = { each: t('Step by step'), all: t('Since the start') };

function Step({ step, isSinceStart }: { step: CatalogChanges; isSinceStart: boolean }) {
  const { isRestart, connection, summary, changes, count, row } = step;
  const title = isSinceStart
    ? SPAN_LABELS.all
    : isRestart
      ? t('Restart {number}', { number: connection - 1 })
      : t('While running');
  return (
    <section>
      <div className="flex h-8 items-center gap-2 border-b bg-panel pr-1 pl-3">
        <h3 className="font-semibold">{title}</h3>
        <p className="flex-1 text-muted">{translate(summary)}</p>
        <span className="text-xs text-muted tabular-nums">
          <Time ms={step.t} />
        </span>
        <IconButton label={t('Show in the log')} icon={ScrollText} onClick={() => showRow(row)} />
      </div>
      <ChangeList changes={changes} />
      {count > changes.length && (
        <p className="px-3 py-1.5 text-muted">
          {rich('Showing {shown, number} of {count, number} changes. Run {command} to see all.', {
            shown: changes.length,
            count,
            command: <code className="font-mono">mcp-inspect diff</code>,
          })}
        </p>
      )}
    </section>
  );
}

export function ChangesTab() {
  const [span, setSpan] = useState<(typeof SPANS)[number]>('each');
  const isSinceStart = span === 'all';
  const version = useCatalogVersion();
  const { data: steps, error } = useQuery('catalogChanges', { span }, version);
  return (
    <div className="flex h-full flex-col">
      <div className="toolbar">
        <h2 className="flex-1 font-semibold">{t('Changes to the catalog')}</h2>
        <Segmented
          label={t('Compare')}
          options={SPANS}
          labels={SPAN_LABELS}
          value={span}
          onChange={(next) => setSpan(next)}
        />
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto">
        {error && <Notice tone="bad" title={error} />}
        {steps?.length === 0 && (
          <EmptyState icon={GitCompareArrows} title={t('The catalog is as it was at the start')}>
            {t(
              'Edit the server and restart it: added, removed and changed tools, resources, prompts and instructions appear here.',
            )}
          </EmptyState>
        )}
        {steps?.map((step) => (
          <Step key={step.seq} step={step} isSinceStart={isSinceStart} />
        ))}
      </div>
    </div>
  );
}
