import { formatCount } from '@mcp-inspect/i18n';
import { sentenceGap, t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { useState } from 'react';
import { showEntry } from '../../data/entry-id.ts';
import { showRow } from '../../data/route.ts';
import { useCatalogVersion } from '../../data/session.ts';
import { useLiveQuery, useQuery } from '../../data/use-query.ts';
import { EmptyState, Loading } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { formatTokenEstimate } from '../result/tokens.ts';

interface Bar {
  label: string;
  note?: string;
  tokens: number;
  show(): void;
}

function Bars({ label, bars }: { label: string; bars: Bar[] }) {
  const maxTokens = bars[0]?.tokens || 1;
  return (
    <ol aria-label={label} className="py-1">
      {bars.map(({ label, note, tokens, show }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: names may repeat
        <li key={index}>
          <button
            type="button"
            onClick={show}
            className="flex h-6 w-full items-center gap-2 px-3 text-xs hover:bg-hover"
          >
            <span className="w-[45%] truncate text-left" title={clip(label)}>
              <span className="font-mono">{clip(label)}</span> <span className="text-muted">{note}</span>
            </span>
            <span className="flex-1">
              <span
                className="block h-2 min-w-0.5 rounded-xs bg-accent"
                style={{ width: `${(tokens / maxTokens) * 100}%` }}
              />
            </span>{' '}
            <span className="min-w-14 text-right tabular-nums">{formatCount(tokens)}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

function ToolCosts() {
  const version = useCatalogVersion();
  const { data, error } = useQuery('catalogCost', {}, version);
  if (!data) return <Loading error={error}>{t('Counting tokens…')}</Loading>;
  const { tools, toolCount, toolTokens, instructionTokens } = data;
  if (toolCount === 0)
    return (
      <EmptyState title={t('No tools to count')}>{t('Tools are counted after the server lists them.')}</EmptyState>
    );
  const bars = tools.map(({ id, tokens }) => ({
    label: id,
    tokens,
    show: () => showEntry({ kind: 'tools', id, occurrence: 0 }),
  }));
  return (
    <>
      <div className="px-3 pt-2">
        <p className="text-base font-semibold tabular-nums">{formatTokenEstimate(toolTokens + instructionTokens)}</p>
        <p className="text-xs text-muted">
          {instructionTokens > 0
            ? t(
                'Used by {count, plural, one {# tool} other {# tools}} and the instructions ({instructionTokens, number}) before the user types anything.',
                { count: toolCount, instructionTokens },
              )
            : t('Used by {count, plural, one {# tool} other {# tools}} before the user types anything.', {
                count: toolCount,
              })}
          {sentenceGap()}
          {tools.length < toolCount && t('Showing the {count, number} largest.', { count: tools.length })}
        </p>
      </div>
      <Bars label={t('Tokens per tool')} bars={bars} />
    </>
  );
}

function ResultCosts() {
  const { data, error } = useLiveQuery('resultCosts', {});
  if (!data) return <Loading error={error}>{t('Counting tokens…')}</Loading>;
  if (data.length === 0)
    return <EmptyState title={t('No results yet')}>{t('Run a tool to see what its result costs.')}</EmptyState>;
  const bars = data.map(({ name, row, tokens, uncounted }) => ({
    label: name,
    note: uncounted > 0 ? t('+ media') : undefined,
    tokens,
    show: () => showRow(row),
  }));
  return (
    <>
      <p className="px-3 pt-2 text-xs text-muted">{t('The latest calls, without images and audio.')}</p>
      <Bars label={t('Tokens per result')} bars={bars} />
    </>
  );
}

const SUBJECTS = ['catalog', 'results'] as const;
const SUBJECT_LABELS = { catalog: t('Catalog'), results: t('Results') };

export function ContextCost() {
  const [subject, setSubject] = useState<(typeof SUBJECTS)[number]>('catalog');
  return (
    <section aria-label={t('Context cost')} className="flex h-full flex-col">
      <div className="toolbar justify-between">
        <h2 className="font-semibold">{t('Context cost')}</h2>
        <Segmented
          label={t('Cost of')}
          options={SUBJECTS}
          labels={SUBJECT_LABELS}
          value={subject}
          onChange={(next) => setSubject(next)}
        />
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto">{subject === 'catalog' ? <ToolCosts /> : <ResultCosts />}</div>
      <p className="border-t px-3 py-1 text-xs text-muted">
        {t('Estimated with the o200k tokenizer. Counts differ between models.')}
      </p>
    </section>
  );
}
