import { formatDuration } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { CaseReport, Comparison, ReasonCode, RunResult } from '@mcp-inspect/inspector/contract';
import { clip } from '@mcp-inspect/json';
import { PenLine } from 'lucide-react';
import { useState } from 'react';
import { useSessionId } from '../../data/session.ts';
import { Badge, TONES } from '../../ui/badge.tsx';
import { ColouredJson } from '../../ui/coloured-json.tsx';
import { Notice } from '../../ui/notice.tsx';
import { SmallButton } from '../form/small-button.tsx';
import { columnLabel, describeChange, describeInterval, Score, VerdictBadge } from './score.tsx';
import { TranscriptDialog, type Transcripts } from './transcript-dialog.tsx';
import { evalsView } from './use-evals.ts';

const MAX_ARGUMENTS_LENGTH = 300;
const RUN_TONES = { passed: 'ok', failed: 'bad', error: 'warn' } as const;

const REASON_LABELS: Record<ReasonCode, string> = {
  'no-call': t('no call'),
  'wrong-tool': t('wrong tool'),
  'forbidden-tool': t('forbidden tool'),
  'wrong-argument': t('wrong argument'),
  'invalid-argument': t('invalid argument'),
  answer: t('text missing'),
  'not-judged': t('not judged'),
};

/** The indexes of the runs that ended the same way. Failures come first, the most frequent at the top. */
function groupRuns(results: RunResult[]): number[][] {
  const groups = new Map<string, number[]>();
  for (const [index, { status, reasons, error }] of results.entries()) {
    const key = JSON.stringify([status, error?.code, reasons.map(({ text }) => text)]);
    groups.set(key, [...(groups.get(key) ?? []), index]);
  }
  const rank = ([first = 0]: number[]) => ['failed', 'error', 'passed'].indexOf(results[first]?.status ?? '');
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || b.length - a.length);
}

interface OutcomeProps {
  cell: CaseReport;
  indexes: number[];
  onOpen(index: number): void;
}

function Outcome({ cell, indexes, onOpen }: OutcomeProps) {
  const { results } = cell;
  const session = useSessionId();
  const { status, reasons, error, calls } = results[indexes[0] ?? 0] as RunResult;
  const blamed = reasons.find(({ expected, called }) => expected ?? called);
  const pair = blamed && { expected: blamed.expected ?? null, called: blamed.called ?? null };
  const label = reasons[0] ? REASON_LABELS[reasons[0].code] : error ? t('provider error') : t('passed');
  return (
    <li className="space-y-1 border-t px-2 py-1.5">
      <div className="flex flex-wrap items-center gap-1">
        <Badge tone={RUN_TONES[status]}>{t('{count} × {outcome}', { count: indexes.length, outcome: label })}</Badge>
        <span className="flex-1" />
        <span className="text-xs text-muted">{t('Transcripts')}</span>
        {indexes.map((index) => (
          <button
            key={index}
            type="button"
            aria-label={t('Transcript of run {number}', { number: index + 1 })}
            title={formatDuration(results[index]?.ms ?? 0)}
            className={`h-6 min-w-6 rounded px-1 text-xs font-medium tabular-nums hover:ring ${TONES[RUN_TONES[status]]}`}
            onClick={() => onOpen(index)}
          >
            {index + 1}
          </button>
        ))}
      </div>
      <div className="wrap-anywhere empty:hidden">
        {reasons.map(({ text }) => (
          <p key={translate(text)}>{translate(text)}</p>
        ))}
        {error && <p>{translate(error.cause)}</p>}
        {error?.fix && <p className="text-muted">{translate(error.fix)}</p>}
        {error && <p className="text-xs text-muted">{t('These runs count as neither passed nor failed.')}</p>}
      </div>
      {status === 'failed' && (
        <div className="flex flex-wrap items-end gap-x-2">
          <div className="wire min-w-0 flex-1 basis-64">
            {calls.map((call, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: calls have no id, and hold no state
              <div key={index}>
                {call.tool} <ColouredJson text={clip(call.arguments, MAX_ARGUMENTS_LENGTH)} />
              </div>
            ))}
          </div>
          {pair && (
            <SmallButton
              icon={PenLine}
              className="text-accent!"
              onClick={() => evalsView.set(session, { view: 'tools', pair, column: columnLabel(cell) })}
            >
              {t('Reword a description')}
            </SmallButton>
          )}
        </div>
      )}
    </li>
  );
}

const Compared = ({ label, comparison }: { label: string; comparison?: Comparison }) =>
  comparison && (
    <p className="flex flex-wrap items-center gap-x-1.5 text-xs text-muted">
      {label} <VerdictBadge comparison={comparison} /> {describeChange(comparison)}
    </p>
  );

/** How one model did on one case, and why. */
export function CaseRuns({ cell, ...transcripts }: Transcripts & { cell: CaseReport }) {
  const [opened, setOpened] = useState<number>();
  if (cell.problem && cell.runs === 0)
    return (
      <Notice tone="warn" title={t('Not run with {model}', { model: columnLabel(cell) })}>
        {translate(cell.problem)}
      </Notice>
    );
  return (
    <section aria-label={columnLabel(cell)} className="rounded-md border">
      <div className="space-y-0.5 rounded-t-md bg-panel px-2 py-1.5">
        <div className="grid grid-cols-[minmax(0,1fr)_10rem] gap-2">
          <h3 className="truncate font-medium">{columnLabel(cell)}</h3>
          <Score tally={cell} status={cell.status} threshold={cell.threshold} />
        </div>
        <p className="text-xs text-muted">
          {cell.passed + cell.failed > 0 && describeInterval(cell)}{' '}
          {cell.runs < cell.planned &&
            t('{done} of {planned} runs have ended.', { done: cell.runs, planned: cell.planned })}
        </p>
        {cell.problem && <p className="text-xs text-warn">{translate(cell.problem)}</p>}
        <Compared label={t('Against the server’s wording:')} comparison={cell.original} />
        <Compared label={t('Against the baseline:')} comparison={cell.baseline} />
      </div>
      <ul>
        {groupRuns(cell.results).map((indexes) => (
          <Outcome key={indexes[0]} cell={cell} indexes={indexes} onOpen={setOpened} />
        ))}
      </ul>
      {opened !== undefined && <TranscriptDialog cell={cell} index={opened} onShow={setOpened} {...transcripts} />}
    </section>
  );
}
