import type { CatalogChanges } from '@mcp-inspect/trace/view/diff-queries';
import { GitCompareArrows, ScrollText } from 'lucide-react';
import { useState } from 'react';
import { showRow } from '../../data/route.ts';
import { useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { EmptyState, Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { ChangeList } from './change-list.tsx';

const SPANS = ['Step by step', 'Since the start'] as const;

function Step({ step, isWhole }: { step: CatalogChanges; isWhole: boolean }) {
  const { isRestart, connection, t, summary, changes, count, row } = step;
  const title = isWhole ? 'Since the start' : isRestart ? `Restart ${connection - 1}` : 'While running';
  return (
    <section>
      <div className="flex h-8 items-center gap-2 border-b bg-panel pr-1 pl-3">
        <h3 className="font-semibold">{title}</h3>
        <p className="flex-1 text-muted">{summary}</p>
        <span title="Seconds into the log" className="text-xs text-muted tabular-nums">
          {(t / 1000).toFixed(3)}
        </span>
        <IconButton label="Show in the log" icon={ScrollText} onClick={() => showRow(row)} />
      </div>
      <ChangeList changes={changes} />
      {count > changes.length && (
        <p className="px-3 py-1.5 text-muted">
          {count - changes.length} more are not shown. <code className="font-mono">mcp-inspect diff</code> prints all.
        </p>
      )}
    </section>
  );
}

export function ChangesTab() {
  const [span, setSpan] = useState<(typeof SPANS)[number]>('Step by step');
  const isWhole = span === 'Since the start';
  const version = useSessionValue(({ overview }) => overview.catalogVersion);
  const { data: steps, error } = useQuery('catalogChanges', { span: isWhole ? 'all' : 'each' }, version);
  return (
    <div className="flex h-full flex-col">
      <div className="toolbar">
        <h2 className="flex-1 font-semibold">Changes to the catalog</h2>
        <Segmented label="Compare" options={SPANS} value={span} onChange={(next) => setSpan(next)} />
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto">
        {error && <Notice tone="bad" title={error} />}
        {steps?.length === 0 && (
          <EmptyState icon={GitCompareArrows} title="The catalog is as it was at the start">
            Edit the server and restart it: added, removed and changed tools, resources and prompts appear here.
          </EmptyState>
        )}
        {steps?.map((step) => (
          <Step key={step.seq} step={step} isWhole={isWhole} />
        ))}
      </div>
    </div>
  );
}
