import { describeTotals, describeVerdictCounts, wasAllRefused } from '@mcp-inspect/calls';
import { joinPhrases, t, translate } from '@mcp-inspect/i18n/translate';
import type { CaseSet } from '@mcp-inspect/inspector/contract';
import { sliceAt } from '@mcp-inspect/json';
import { CircleStop, Play } from 'lucide-react';
import { useState } from 'react';
import type { EntryId } from '../../data/entry-id.ts';
import { useIsOutdated, useRunsVersion } from '../../data/saved-calls.ts';
import { useDisabledReason, useSessionCall } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { DestructiveBadge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Loading } from '../../ui/notice.tsx';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { Panes } from '../../ui/panes.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { CaseDetail } from './case-detail.tsx';
import { CaseOptionsBar, useCaseOptions } from './case-options.tsx';
import { CaseTable } from './case-table.tsx';

const FILTERS = ['all', 'faults'] as const;
const FILTER_LABELS = { all: t('All'), faults: t('Faults') };

function describeProgress({ cases, results, running }: CaseSet): string {
  if (running)
    return t('Sending {current} of {total}…', {
      current: Math.min(results.length + 1, cases.length),
      total: cases.length,
    });
  if (results.length === 0) return t('Nothing has been sent. The calls will be real, with all their side effects.');
  if (wasAllRefused(results))
    return t(
      'Every case was refused. Enter arguments that work in the tool’s form, then choose “Start from the form’s arguments”.',
    );
  const verdicts = joinPhrases(describeVerdictCounts(results).map(translate));
  // Translators: {totals} is a whole sentence. {verdicts} is a list of counts, such as "3 answered, 1 crashed".
  return t('{totals} {verdicts}.', { totals: describeTotals(results), verdicts });
}

export function ToolExercise({ entry, definition }: { entry: EntryId; definition: string }) {
  const call = useSessionCall();
  const disabledReason = useDisabledReason();
  const options = useCaseOptions(entry, definition);
  const params = typeof options === 'string' ? undefined : { tool: entry.id, options };
  const { data: caseSet, error } = useQuery('exerciseCases', params, `${useRunsVersion()} ${definition}`);
  const [picked, setPicked] = useState<number>();
  const [filter, setFilter] = useState<(typeof FILTERS)[number]>('all');

  const { cases = [], results = [], running = false } = caseSet ?? {};
  const isOutdated = results.some(useIsOutdated());
  const stop = () => attempt(() => call('stopRun', {}));
  usePaletteActions([{ label: t('Stop the exercise'), isCurrent: true, disabled: !running, run: stop }]);
  const faults = [...results.keys()].filter((index) => results[index]?.fault);
  const visibleIndexes = filter === 'faults' && faults.length > 0 ? faults : [...cases.keys()];
  const selected = picked !== undefined && visibleIndexes.includes(picked) ? picked : (faults[0] ?? 0);
  const testCase = cases[selected];
  const hasAnnotation = (name: string) => sliceAt(definition, ['annotations', name]) === 'true';
  const destructive = hasAnnotation('destructiveHint') && !hasAnnotation('readOnlyHint');
  const problem =
    typeof options === 'string' ? t('Finish the tool’s form first. {problem}', { problem: options }) : error;

  const table = (
    <section aria-label={t('Exercise')} className="flex h-full flex-col">
      <div className="toolbar pr-2">
        <h2 className="truncate font-mono font-semibold">{entry.id}</h2>
        {destructive && <DestructiveBadge />}
        <span className="flex-1" />
        {faults.length > 0 && (
          <Segmented
            label={t('Cases to list')}
            options={FILTERS}
            labels={FILTER_LABELS}
            value={filter}
            onChange={(next) => setFilter(next)}
          />
        )}
        {running ? (
          <Button icon={CircleStop} onClick={stop}>
            {t('Stop')}
          </Button>
        ) : (
          <Button
            variant={destructive ? 'danger' : 'primary'}
            icon={Play}
            disabled={!caseSet || disabledReason !== undefined}
            onClick={() => caseSet && attempt(() => call('sendCases', { caseSet: caseSet.id }))}
          >
            {caseSet
              ? t('Send {count, plural, one {# case} other {# cases}}', { count: cases.length })
              : t('Send cases')}
          </Button>
        )}
      </div>
      <CaseOptionsBar entry={entry} disabled={running} />
      {isOutdated && (
        <p className="caution">
          {results.some(({ wasInterrupted }) => wasInterrupted)
            ? t('The server was restarted during this run, so the run was stopped. Send the cases again.')
            : t('These results are from before the restart. Send the cases again.')}
        </p>
      )}
      {caseSet ? (
        <CaseTable caseSet={caseSet} visibleIndexes={visibleIndexes} selected={selected} onSelect={setPicked} />
      ) : (
        <Loading error={problem} errorTitle={t('No cases could be made')}>
          {t('Making cases…')}
        </Loading>
      )}
      <p role="status" className="shrink-0 border-t px-3 py-1 text-xs text-muted">
        {caseSet && (results.length === 0 && !running && disabledReason ? disabledReason : describeProgress(caseSet))}
      </p>
    </section>
  );
  return (
    <Panes
      id="exercise-cases"
      panes={[
        { id: 'cases', size: '65%', min: 440, content: table },
        {
          id: 'case',
          resizeLabel: t('Resize the case pane'),
          size: '35%',
          min: 240,
          content: testCase && <CaseDetail tool={entry.id} testCase={testCase} result={results[selected]} />,
        },
      ]}
    />
  );
}
