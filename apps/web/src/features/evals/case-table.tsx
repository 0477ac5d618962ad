import { t, translate } from '@mcp-inspect/i18n/translate';
import type { CaseReport, ColumnReport, EvalReport } from '@mcp-inspect/inspector/contract';
import { isInColumn } from '@mcp-inspect/model';
import { CircleCheck, CircleX, TriangleAlert } from 'lucide-react';
import { Badge } from '../../ui/badge.tsx';
import { Spinner } from '../../ui/notice.tsx';
import { PickList } from '../../ui/pick-list.tsx';
import { columnLabel, Score, VerdictBadge } from './score.tsx';
import { type CaseRow, showCase } from './use-evals.ts';

const NAME_WIDTH = 170;
/** The least width of a model's column with its gap. */
const COLUMN_WIDTH = 84;

export const leastTableWidth = (report?: EvalReport): number =>
  NAME_WIDTH + (report?.columns.length ?? 0) * COLUMN_WIDTH;

function Notes({ of, isNarrow }: { of: CaseReport | ColumnReport; isNarrow: boolean }) {
  const comparison = of.original ?? of.baseline;
  return (
    <span className="flex min-w-0 items-center gap-1.5 text-xs empty:hidden">
      {comparison && <VerdictBadge comparison={comparison} isShort={isNarrow} />}
      {of.errors > 0 && (
        <span className="truncate text-warn">
          {t('{count, plural, one {# provider error} other {# provider errors}}', { count: of.errors })}
        </span>
      )}
    </span>
  );
}

function Cell({ cell, isNarrow }: { cell?: CaseReport; isNarrow: boolean }) {
  if (!cell || cell.runs === 0) {
    const text = cell?.problem ? t('cannot run') : cell?.status === 'running' ? t('waiting') : t('not run');
    return <span className="text-xs text-muted">{text}</span>;
  }
  return (
    <span className={`grid min-w-0 grid-cols-1 gap-0.5 ${isNarrow ? 'self-start' : ''}`}>
      <Score tally={cell} status={cell.status} threshold={cell.threshold} /> <Notes of={cell} isNarrow={isNarrow} />
    </span>
  );
}

function StatusIcon({ cells }: { cells: CaseReport[] }) {
  const has = (status: CaseReport['status']) => cells.some((cell) => cell.status === status);
  if (has('running')) return <Spinner />;
  const icon = { size: 14, role: 'img' };
  if (has('failed')) return <CircleX {...icon} aria-label={t('failed')} className="shrink-0 text-bad" />;
  if (has('incomplete')) return <TriangleAlert {...icon} aria-label={t('incomplete')} className="shrink-0 text-warn" />;
  return has('passed') && <CircleCheck {...icon} aria-label={t('passed')} className="shrink-0 text-ok" />;
}

function CaseLabel({ row: { name, prompt, saved, cells } }: { row: CaseRow }) {
  const warning = saved?.warnings[0];
  return (
    <span className="min-w-0">
      <span className="flex items-center gap-1.5">
        <span className="truncate font-medium">{name}</span> <StatusIcon cells={cells} />
        {saved?.isDraft && <Badge tone="warn">{t('draft')}</Badge>}
      </span>{' '}
      <span className={`block truncate text-xs ${warning?.isFatal ? 'text-bad' : 'text-muted'}`}>
        {warning?.isFatal ? translate(warning.text) : prompt}
      </span>
    </span>
  );
}

/** The cases, with a column for each model. */
export function CaseTable({ rows, current, report }: { rows: CaseRow[]; current: number; report?: EvalReport }) {
  const columns = report?.columns ?? [];
  const isNarrow = columns.length > 2;
  const grid = { gridTemplateColumns: `minmax(9rem,1.3fr) ${columns.map(() => 'minmax(0,1fr)').join(' ')}` };
  const band = 'grid shrink-0 items-center gap-3 overflow-y-auto bg-panel pr-2.5 pl-3 [scrollbar-gutter:stable]';
  return (
    <div className="h-full overflow-x-auto">
      <div className="flex h-full flex-col" style={{ minWidth: leastTableWidth(report) }}>
        <div className={`caption min-h-6 border-b ${band}`} style={grid}>
          <span>{t('{count, plural, one {# case} other {# cases}}', { count: rows.length })}</span>
          {columns.map((column) => (
            <span
              key={columnLabel(column)}
              className="flex min-w-0 flex-wrap items-center gap-x-1 self-start py-1"
              title={columnLabel(column)}
            >
              <span className="truncate">{column.model}</span>{' '}
              {column.reworded && <Badge tone="accent">{t('reworded')}</Badge>}
            </span>
          ))}
        </div>
        <PickList
          id="eval-cases"
          label={t('Eval cases')}
          count={rows.length}
          current={current}
          rowHeight={isNarrow ? 56 : 44}
          className="flex-1 [scrollbar-gutter:stable]"
          onPick={(index, replace) => showCase(rows[index]?.name, { replace })}
        >
          {(index) => {
            const row = rows[index] as CaseRow;
            return (
              <div className="grid items-center gap-3" style={grid}>
                <CaseLabel row={row} />{' '}
                {columns.map((column) => (
                  <Cell
                    key={columnLabel(column)}
                    cell={row.cells.find((cell) => isInColumn(cell, column))}
                    isNarrow={isNarrow}
                  />
                ))}
              </div>
            );
          }}
        </PickList>
        {columns.length > 0 && (
          <section aria-label={t('All runs')} className={`border-t py-1 ${band}`} style={grid}>
            <span className="caption">{t('All runs')}</span>
            {columns.map((column) => (
              <span key={columnLabel(column)} className="grid min-w-0 grid-cols-1 gap-0.5 self-start">
                <Score tally={column} /> <Notes of={column} isNarrow={isNarrow} />
              </span>
            ))}
          </section>
        )}
      </div>
    </div>
  );
}
