import { type AppProblem, type AppReport, type AppStep, STEP_IDS, type StepId } from '@mcp-inspect/apps';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { Check, Minus, ScrollText, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { navigate, showRow } from '../../data/route.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy.tsx';
import { Notice, Spinner } from '../../ui/notice.tsx';
import { Prose } from '../../ui/prose.tsx';

const STEP_LABELS: Record<StepId, string> = {
  linked: t('linked'),
  read: t('read'),
  loaded: t('loaded'),
  initialized: t('initialized'),
  delivered: t('result delivered'),
  sized: t('sized'),
};

export const FAILED_STEPS: Record<StepId, string> = {
  linked: t('The tool is not linked to a view'),
  read: t('The view could not be read'),
  loaded: t('The view did not load'),
  initialized: t('The view did not initialize'),
  delivered: t('The result did not reach the view'),
  sized: t('The view has no size'),
};

const STATES: Record<AppStep['state'], { label: string; icon: ReactNode; className: string }> = {
  done: { label: t('done'), icon: <Check size={12} className="text-ok" aria-hidden />, className: 'text-muted' },
  waiting: { label: t('waiting'), icon: <Spinner />, className: 'text-ink' },
  failed: { label: t('failed'), icon: <X size={12} aria-hidden />, className: 'bg-bad-soft font-medium text-bad' },
  skipped: { label: t('not reached'), icon: <Minus size={12} aria-hidden />, className: 'text-muted' },
};

/** One operation takes the first two steps, and only the read can be slow. */
const BEFORE_OPENING = STEP_IDS.map((id, index): AppStep => ({ id, state: index < 2 ? 'waiting' : 'skipped' }));

export function Steps({ report }: { report?: AppReport | null }) {
  const steps = report?.steps ?? BEFORE_OPENING;
  const isDone = steps.every(({ state }) => state === 'done');
  // A narrow pane names only the step that the view has come to.
  const named = (
    steps.findLast(({ state }) => state === 'failed' || state === 'waiting') ??
    steps.findLast(({ state }) => state === 'done')
  )?.id;
  return (
    <ol aria-label={t('Steps of the view')} className="flex flex-1 flex-wrap px-1.5 py-0.5 text-xs">
      {steps.map(({ id, state, detail, row }) => (
        <li key={id}>
          <button
            type="button"
            disabled={!row}
            aria-label={t('{step}: {state}', { step: STEP_LABELS[id], state: STATES[state].label })}
            title={
              detail ? t('{label}: {value}', { label: STEP_LABELS[id], value: translate(detail) }) : STEP_LABELS[id]
            }
            className={`flex h-6 items-center gap-0.5 rounded px-1 enabled:hover:bg-hover ${STATES[state].className}`}
            onClick={() => row && showRow(row)}
          >
            {STATES[state].icon}
            <span className={id === named && !isDone ? undefined : '@max-md:sr-only'}>{STEP_LABELS[id]}</span>
          </button>
        </li>
      ))}
      {isDone && (
        <li aria-hidden className="pl-1 leading-6 text-muted @md:hidden">
          {t('All steps done')}
        </li>
      )}
    </ol>
  );
}

export function ShowRowsButton({ report, onShow }: { report?: AppReport | null; onShow?(): void }) {
  function show() {
    navigate({ filter: report?.filter });
    onShow?.();
  }
  return (
    <IconButton label={t('Show the view’s rows in the log')} icon={ScrollText} disabled={!report} onClick={show} />
  );
}

const SHOWN_AT_FIRST = 2;

interface ProblemsProps {
  problems: AppProblem[];
  /** Heads the first problem. */
  title?: string;
  /** More buttons for a problem. */
  actions?(problem: AppProblem): ReactNode;
}

export function Problems({ problems, title, actions }: ProblemsProps) {
  const [showsAll, setShowsAll] = useState(false);
  if (problems.length === 0) return null;
  const shown = showsAll ? problems : problems.slice(0, SHOWN_AT_FIRST);
  return (
    <div className="space-y-1.5 border-t p-1.5">
      {shown.map((problem, index) => {
        const { severity, cause, fix, snippet, row } = problem;
        const causeText = <Prose text={translate(cause)} />;
        const heading = index === 0 ? title : undefined;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a problem has no id, and its card has no state
          <Notice key={index} tone={severity === 'error' ? 'bad' : 'warn'} title={heading ?? causeText}>
            {heading && <p>{causeText}</p>}
            <p>
              <Prose text={translate(fix)} />
            </p>
            {snippet && (
              <div className="flex items-start rounded-md border bg-surface pl-2">
                <code className="wire min-w-0 flex-1 py-1">{snippet}</code>
                <CopyButton text={snippet} />
              </div>
            )}
            <div className="flex flex-wrap gap-1.5 empty:hidden">
              {actions?.(problem)}
              {row !== undefined && <Button onClick={() => showRow(row)}>{t('Show the evidence')}</Button>}
            </div>
          </Notice>
        );
      })}
      {shown.length < problems.length && (
        <Button variant="quiet" onClick={() => setShowsAll(true)}>
          {t('Show {count} more', { count: problems.length - shown.length })}
        </Button>
      )}
    </div>
  );
}
