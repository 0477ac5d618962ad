import { countOf } from '@mcp-inspect/i18n/units';
import { clip } from '@mcp-inspect/json/text';
import { useState } from 'react';
import { showEntry } from '../../data/entry-id.ts';
import { showRow } from '../../data/route.ts';
import { useSessionValue } from '../../data/session.ts';
import { useLiveQuery, useQuery } from '../../data/use-query.ts';
import { EmptyState } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { formatTokenEstimate } from '../result/tokens.ts';

interface Bar {
  label: string;
  note?: string;
  tokens: number;
  show(): void;
}

function Bars({ label, bars }: { label: string; bars: Bar[] }) {
  const most = bars[0]?.tokens || 1;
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
                style={{ width: `${(tokens / most) * 100}%` }}
              />
            </span>{' '}
            <span className="min-w-14 text-right tabular-nums">{tokens.toLocaleString('en')}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

function ToolCosts() {
  const version = useSessionValue(({ overview }) => overview.catalogVersion);
  const { data, error } = useQuery('catalogCost', {}, version);
  if (!data) return <EmptyState title={error ?? 'Counting tokens…'} />;
  const { tools, toolCount, toolTokens, instructionTokens } = data;
  if (toolCount === 0) return <EmptyState title="No tools to count">They are counted once they are listed.</EmptyState>;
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
          for {countOf(toolCount, 'tool')}
          {instructionTokens > 0 && ` and the instructions (${instructionTokens.toLocaleString('en')})`}, before the
          user has typed a word.{tools.length < toolCount && ` These are the ${tools.length} heaviest.`}
        </p>
      </div>
      <Bars label="Tokens per tool" bars={bars} />
    </>
  );
}

function ResultCosts() {
  const { data, error } = useLiveQuery('resultCosts', {});
  if (!data) return <EmptyState title={error ?? 'Counting tokens…'} />;
  if (data.length === 0)
    return <EmptyState title="No results yet">Run a tool to see what its result costs.</EmptyState>;
  const bars = data.map(({ name, row, tokens, uncounted }) => ({
    label: name,
    note: uncounted > 0 ? '+ media' : undefined,
    tokens,
    show: () => showRow(row),
  }));
  return (
    <>
      <p className="px-3 pt-2 text-xs text-muted">The latest calls, without images and audio.</p>
      <Bars label="Tokens per result" bars={bars} />
    </>
  );
}

const SUBJECTS = ['Catalog', 'Results'] as const;

export function ContextCost() {
  const [subject, setSubject] = useState<(typeof SUBJECTS)[number]>('Catalog');
  return (
    <section aria-label="Context cost" className="flex h-full flex-col">
      <div className="toolbar justify-between">
        <h2 className="font-semibold">Context cost</h2>
        <Segmented label="Cost of" options={SUBJECTS} value={subject} onChange={(next) => setSubject(next)} />
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto">{subject === 'Catalog' ? <ToolCosts /> : <ResultCosts />}</div>
      <p className="border-t px-3 py-1 text-xs text-muted">Estimates (o200k). Each model differs.</p>
    </section>
  );
}
