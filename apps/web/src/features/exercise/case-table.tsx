import type { Case } from '@mcp-inspect/calls';
import { type CaseResult, verdictLabel } from '@mcp-inspect/calls';
import { msg } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { CaseSet } from '@mcp-inspect/inspector/contract';
import { clip } from '@mcp-inspect/json';
import { TriangleAlert } from 'lucide-react';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Spinner } from '../../ui/notice.tsx';
import { PickList } from '../../ui/pick-list.tsx';

const COLUMNS =
  'grid grid-cols-[4rem_minmax(0,1fr)_10.75rem] items-center gap-2 @2xl:grid-cols-[4rem_minmax(0,1fr)_minmax(0,1fr)_10.75rem]';

const GROUP_LABELS: Record<Case['group'], string> = { normal: t('normal'), boundary: t('boundary'), wrong: t('wrong') };

export function verdictTone({ verdict, fault, exception }: CaseResult): Tone {
  if (fault) return 'bad';
  if (exception) return 'warn';
  return verdict === 'answered' || verdict === 'refused' ? 'ok' : verdict === 'not-judged' ? 'neutral' : 'warn';
}

function VerdictCell({ result, isRunning }: { result?: CaseResult; isRunning: boolean }) {
  if (!result)
    return isRunning ? <Spinner /> : <span className="text-muted">{translate(msg('case.not-sent', 'not sent'))}</span>;
  return (
    <Badge tone={verdictTone(result)}>
      {result.fault && <TriangleAlert size={11} role="img" aria-label={t('fault:')} />}
      {translate(verdictLabel(result))}
    </Badge>
  );
}

interface CaseTableProps {
  caseSet: CaseSet;
  /** Indexes of the cases to list. */
  visibleIndexes: number[];
  selected: number;
  onSelect(index: number): void;
}

export function CaseTable({
  caseSet: { cases, results, running },
  visibleIndexes,
  selected,
  onSelect,
}: CaseTableProps) {
  return (
    <div className="@container flex min-h-0 flex-1 flex-col text-xs">
      <div
        aria-hidden
        className={`caption h-6 shrink-0 overflow-y-auto border-b px-3 [scrollbar-gutter:stable] ${COLUMNS}`}
      >
        <span>{t('Kind')}</span>
        <span>{t('Case')}</span>
        <span className="@max-2xl:hidden">{t('Arguments')}</span>
        <span>{t('Verdict')}</span>
      </div>
      <PickList
        id="cases"
        label={t('Cases')}
        count={visibleIndexes.length}
        current={visibleIndexes.indexOf(selected)}
        rowHeight={24}
        className="flex-1 [scrollbar-gutter:stable]"
        onPick={(at) => onSelect(visibleIndexes[at] ?? 0)}
      >
        {(at) => {
          const index = visibleIndexes[at] ?? 0;
          const { group, label, arguments: sent } = cases[index] as Case;
          return (
            <div className={COLUMNS}>
              <span className="text-muted">{GROUP_LABELS[group]}</span>{' '}
              <span className="truncate">{translate(label)}</span>{' '}
              <span className="truncate font-mono text-muted @max-2xl:hidden">{clip(sent)}</span>{' '}
              <span className="flex">
                <VerdictCell result={results[index]} isRunning={running && index === results.length} />
              </span>
            </div>
          );
        }}
      </PickList>
    </div>
  );
}
