import type { CallResult, SavedCall } from '@mcp-inspect/calls';
import { formatDuration } from '@mcp-inspect/i18n';
import { joinPhrases, t } from '@mcp-inspect/i18n/translate';
import type { SavedCalls, WithRunInfo } from '@mcp-inspect/inspector/contract';
import { stringAt } from '@mcp-inspect/json';
import { BookmarkPlus, CircleStop, Play } from 'lucide-react';
import { useRef } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useRoute } from '../../data/route.ts';
import { showSavedCall, useIsOutdated, useRunsVersion, useSavedCalls } from '../../data/saved-calls.ts';
import { useDisabledReason, useSessionCall } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { FileProblem } from '../../ui/file-problem.tsx';
import { useRunShortcut } from '../../ui/keys.ts';
import { EmptyState, Loading, Spinner } from '../../ui/notice.tsx';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { Panes } from '../../ui/panes.tsx';
import { PickList } from '../../ui/pick-list.tsx';
import { rich } from '../../ui/rich.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { ResultPane } from '../result/result-pane.tsx';
import { CallDetail } from './call-detail.tsx';
import { Coverage } from './coverage.tsx';
import { OtherResult, WaitingElsewhere } from './other-connection.tsx';

const TONES = { passed: 'ok', failed: 'bad', skipped: 'warn' } as const;

const STATUS_LABELS = { passed: t('passed'), failed: t('failed'), skipped: t('skipped') };

function CallLabel({
  saved,
  result,
  isRunning,
}: {
  saved: SavedCall;
  result?: WithRunInfo<CallResult>;
  isRunning: boolean;
}) {
  const isOutdated = useIsOutdated();
  const subject = stringAt(saved.params, ['name']) ?? stringAt(saved.params, ['uri']) ?? saved.method;
  return (
    <>
      <div className="flex items-center justify-between gap-1.5">
        <span className="truncate font-medium">{saved.name}</span>{' '}
        {isRunning ? (
          <Spinner />
        ) : (
          result && (
            <Badge tone={isOutdated(result) ? 'neutral' : TONES[result.status]}>{STATUS_LABELS[result.status]}</Badge>
          )
        )}
      </div>
      <div className="flex justify-between gap-1.5 text-xs text-muted">
        <span className="truncate">
          <span className="font-mono">{subject}</span>
          {saved.session && ` · ${t('on “{name}”', { name: saved.session })}`}
        </span>{' '}
        <span className="shrink-0 tabular-nums">
          {result?.durationMs !== undefined && formatDuration(result.durationMs)}
        </span>
      </div>
    </>
  );
}

function summarize(results: CallResult[], total: number): string {
  if (results.length === 0) return t('{count, plural, one {# call} other {# calls}}', { count: total });
  const count = (status: CallResult['status']) => results.filter((each) => each.status === status).length;
  const [passed, failed, skipped] = [count('passed'), count('failed'), count('skipped')];
  return joinPhrases([
    passed && t('{count} passed', { count: passed }),
    failed && t('{count} failed', { count: failed }),
    skipped && t('{count} skipped', { count: skipped }),
  ]);
}

function Calls({ file: { calls, path } }: { file: SavedCalls }) {
  const call = useSessionCall();
  const disabledReason = useDisabledReason();
  const version = `${useRunsVersion()} ${useBackend(({ app }) => app?.callsVersions?.file)}`;
  const { results = [], waiting = [], others = [] } = useQuery('savedResults', {}, version).data ?? {};
  const resultOf = new Map(results.map((each) => [each.name, each]));
  const selectedName = useRoute((route) => route.item);
  const firstFailed = results.find(({ status }) => status !== 'passed')?.name;
  const found = calls.findIndex(({ name }) => name === (selectedName ?? firstFailed));
  // If the selected name is gone, for example after a rename, keep the same position selected.
  const lastIndex = useRef(0);
  const current = found < 0 && selectedName ? Math.min(lastIndex.current, calls.length - 1) : Math.max(0, found);
  lastIndex.current = current;
  const isOutdated = useIsOutdated();
  const saved = calls[current] as SavedCall;
  const result = resultOf.get(saved.name);

  const canRun = !disabledReason && waiting.length === 0;
  const runOne = () => canRun && attempt(() => call('runSaved', { name: saved.name }));
  const runAll = () => {
    showSavedCall(undefined, { replace: true });
    return attempt(() => call('runSaved', {}));
  };
  useRunShortcut(runOne);
  const stop = () => attempt(() => call('stopRun', {}));
  usePaletteActions([
    { label: t('Run {name}', { name: saved.name }), isCurrent: true, disabled: !canRun, run: runOne },
    { label: t('Stop the saved calls'), isCurrent: true, disabled: waiting.length === 0, run: stop },
  ]);

  const list = (
    <div className="flex h-full flex-col bg-panel">
      <div className="toolbar pr-2">
        <p role="status" className="min-w-0 flex-1 truncate text-xs text-muted">
          {summarize(results, calls.length)}
        </p>
        {waiting.length > 0 ? (
          <Button icon={CircleStop} onClick={stop}>
            {t('Stop')}
          </Button>
        ) : (
          <Button variant="primary" icon={Play} disabled={!canRun} onClick={runAll}>
            {t('Run all')}
          </Button>
        )}
      </div>
      {results.some(isOutdated) && (
        <p className="caution">
          {results.some(({ wasInterrupted }) => wasInterrupted)
            ? t('The server was restarted during this run, so the run was stopped. Run the calls again.')
            : t('Grey results are from before the restart. Run the calls again.')}
        </p>
      )}
      <WaitingElsewhere sessions={others} />
      <PickList
        id="saved-calls"
        label={t('Saved calls')}
        count={calls.length}
        current={current}
        rowHeight={44}
        className="flex-1"
        onPick={(index, replace) => showSavedCall(calls[index]?.name, { replace })}
      >
        {(index) => {
          const each = calls[index] as SavedCall;
          return <CallLabel saved={each} result={resultOf.get(each.name)} isRunning={waiting[0] === each.name} />;
        }}
      </PickList>
      <Coverage version={version} />
      <p className="truncate border-t px-3 py-1 text-xs text-muted" title={path}>
        {rich('In CI: {command}', { command: <code>mcp-inspect test -- SERVER</code> })}
      </p>
    </div>
  );
  const hint =
    disabledReason ??
    t('Run sends this call. Run all sends every call in order, and passes captured values to later calls.');
  return (
    <Panes
      id="saved"
      panes={[
        { id: 'calls', size: '25%', min: 220, content: list },
        {
          id: 'call',
          resizeLabel: t('Resize the call pane'),
          size: '43%',
          min: 300,
          content: <CallDetail saved={saved} result={result} run={canRun ? runOne : undefined} />,
        },
        {
          id: 'reply',
          resizeLabel: t('Resize the reply pane'),
          size: '32%',
          min: 280,
          content:
            result?.sentOn && result.row ? (
              <OtherResult session={result.sentOn} row={result.row} />
            ) : (
              <ResultPane row={result?.row} hint={hint} />
            ),
        },
      ]}
    />
  );
}

export function SavedTab() {
  const { data: file, error } = useSavedCalls();
  if (!file) return <Loading error={error}>{t('Reading the saved calls…')}</Loading>;
  if (file.problem)
    return <FileProblem title={t('The saved calls cannot be read')} path={file.path} problem={file.problem} />;
  if (file.calls.length > 0) return <Calls file={file} />;
  return (
    <EmptyState icon={BookmarkPlus} title={t('No saved calls yet')}>
      <p>{t('Run a tool, then choose Save call under its form, or on any request in the log.')}</p>
      <p>
        {rich('Calls are saved in {path}. Commit that file, and {command} runs them in CI.', {
          path: file.path,
          command: <code>mcp-inspect test</code>,
        })}
      </p>
    </EmptyState>
  );
}
