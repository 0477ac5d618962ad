import { formatDuration } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { ToolTiming } from '@mcp-inspect/trace';
import { Timer } from 'lucide-react';
import { useState } from 'react';
import { showEntry } from '../../data/entry-id.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { EmptyState, Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';

const SPANS = ['all', 'latest'] as const;
const SPAN_LABELS = { all: t('Whole log'), latest: t('Since the last restart') };

const BARS = { p95: 'bg-accent/35', p50: 'bg-accent' };

function ToolRow({ timing, scaleMs }: { timing: ToolTiming; scaleMs: number }) {
  const { name, calls, errors, p50, p95, max } = timing;
  return (
    <tr className="h-7 border-b text-right whitespace-nowrap tabular-nums *:px-3 hover:bg-hover">
      <th scope="row" className="max-w-72 truncate text-left font-mono font-normal">
        <button
          type="button"
          className="name-link"
          onClick={() => showEntry({ kind: 'tools', id: name, occurrence: 0 })}
        >
          {name || t('(no name)')}
        </button>
      </th>
      <td>{calls}</td>
      <td className={errors > 0 ? 'font-medium text-bad' : 'text-muted'}>{errors}</td>
      <td>{formatDuration(p50)}</td>
      <td>{formatDuration(p95)}</td>
      <td className="text-muted">{formatDuration(max)}</td>
      <td aria-hidden className="w-full">
        <div className="relative h-2.5">
          {(['p95', 'p50'] as const).map((bar) => (
            <div
              key={bar}
              style={{ width: `${(100 * timing[bar]) / scaleMs}%` }}
              className={`absolute inset-y-0 min-w-0.5 rounded-r-sm ${BARS[bar]}`}
            />
          ))}
        </div>
      </td>
    </tr>
  );
}

function TimingTable({ timings, scaleMs }: { timings: ToolTiming[]; scaleMs: number }) {
  return (
    <table aria-label={t('Time per tool')} className="w-full">
      <thead className="sticky top-0 z-10 bg-panel">
        <tr className="caption h-7 border-b text-right whitespace-nowrap *:px-3">
          <th className="min-w-40 text-left">{t('Tool')}</th>
          <th>{t('Calls')}</th>
          <th>{t('Errors')}</th>
          <th>p50</th>
          <th>p95</th>
          <th>{t('Slowest')}</th>
          <td aria-hidden>
            <div className="flex items-center gap-1.5 font-normal">
              <span className={`size-2.5 rounded-xs ${BARS.p50}`} /> p50
              <span className={`ml-2 size-2.5 rounded-xs ${BARS.p95}`} /> p95
              <span className="ml-auto">{formatDuration(scaleMs)}</span>
            </div>
          </td>
        </tr>
      </thead>
      <tbody>
        {timings.map((timing) => (
          <ToolRow key={timing.name} timing={timing} scaleMs={scaleMs} />
        ))}
      </tbody>
    </table>
  );
}

export function TimingTab() {
  const [span, setSpan] = useState<(typeof SPANS)[number]>('all');
  const { latest: timings, error } = useLiveQuery('toolTimings', { span });
  return (
    <div className="flex h-full flex-col">
      <div className="toolbar">
        <h2 className="flex-1 font-semibold">{t('Time from request to reply')}</h2>
        <Segmented
          label={t('Count')}
          options={SPANS}
          labels={SPAN_LABELS}
          value={span}
          onChange={(next) => setSpan(next)}
        />
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto">
        {error && <Notice tone="bad" title={error} />}
        {timings?.length === 0 && (
          <EmptyState icon={Timer} title={t('No tool call has ended yet')}>
            {t('Run a tool to see its time here. To measure many calls, use “Repeat…” under its result.')}
          </EmptyState>
        )}
        {timings?.[0] && <TimingTable timings={timings} scaleMs={timings[0].p95 || 1} />}
      </div>
    </div>
  );
}
