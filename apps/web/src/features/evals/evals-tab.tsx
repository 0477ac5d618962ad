import { t } from '@mcp-inspect/i18n/translate';
import type { EvalCases, ReportSummary } from '@mcp-inspect/inspector/contract';
import { CircleStop, Play, Plus, Sparkles } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { useDraftsLoaded } from '../../data/drafts.ts';
import { useRoute } from '../../data/route.ts';
import { useDisabledReason, useSessionCall, useSessionId } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { FileProblem } from '../../ui/file-problem.tsx';
import { useRunShortcut } from '../../ui/keys.ts';
import { Loading } from '../../ui/notice.tsx';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { Panes } from '../../ui/panes.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { CaseDetail } from './case-detail.tsx';
import { CaseDialog } from './case-dialog.tsx';
import { EMPTY_CASE, useCaseDraft } from './case-draft.ts';
import { CaseTable, leastTableWidth } from './case-table.tsx';
import { DraftDialog } from './draft-dialog.tsx';
import { FirstCase } from './first-case.tsx';
import { ReportBar } from './report-bar.tsx';
import { DraftingBanner, FailureBanner, StatusLine } from './report-status.tsx';
import { RunDialog, type RunRequest } from './run-dialog.tsx';
import { ToolsView } from './tools-view.tsx';
import { type CaseRow, caseRows, evalsView, showCase, useEvalCases, useEvalsVersion, useReport } from './use-evals.ts';
import { useWording } from './use-wording.ts';

const VIEWS = ['cases', 'tools'] as const;
const VIEW_LABELS = { cases: t('Cases'), tools: t('Confused tools') };
/** The table's pane grows with its columns, as far as the case still fits beside it in a window of 1024 px. */
const MAX_TABLE_CLAIM = 680;

/** The selected case, else the first that failed. If the selected one is gone, its position stays selected. */
function useCurrentRow(rows: CaseRow[]): number {
  const name = useRoute((route) => route.item);
  const last = useRef(0);
  const found = rows.findIndex((row) =>
    name ? row.name === name : row.cells.some(({ status }) => status === 'failed'),
  );
  last.current = found < 0 && name ? Math.min(last.current, rows.length - 1) : Math.max(0, found);
  return last.current;
}

interface EvalsProps {
  file: EvalCases;
  reports: ReportSummary[];
  write(): void;
  draft(): void;
  stop(): void;
}

function Evals({ file, reports, write, draft, stop }: EvalsProps) {
  const session = useSessionId();
  const disabledReason = useDisabledReason();
  const view = evalsView.useValue((state) => state.view);
  const { shown, report, hasBaseline } = useReport(reports);
  const rows = useMemo(() => caseRows(file.cases, report), [file, report]);
  const current = useCurrentRow(rows);
  const row = rows[current] as CaseRow;
  const wording = useWording();
  const [request, setRequest] = useState<RunRequest>();

  const isRunning = reports.some(({ state, isOfThisSession }) => state === 'running' && isOfThisSession);
  const canRun = !disabledReason && !isRunning && !file.isDrafting;
  const runAll = () => setRequest({});
  const runOne = canRun && row.saved ? () => setRequest({ names: [row.name] }) : undefined;
  const tryRewording =
    canRun && wording.reworded.size > 0 ? () => setRequest({ descriptions: [...wording.reworded] }) : undefined;
  useRunShortcut(() => (view === 'cases' ? runOne : tryRewording)?.());
  usePaletteActions([
    { label: t('Run all eval cases…'), isCurrent: true, disabled: !canRun, run: runAll },
    { label: t('Stop the eval'), isCurrent: true, disabled: !isRunning, run: stop },
  ]);

  const detail = (
    <CaseDetail key={row.name} row={row} run={runOne} hasTranscripts={!!shown?.isOfThisSession} trace={shown?.trace} />
  );
  return (
    <>
      <div className="toolbar gap-1 px-2">
        <Segmented
          label={t('What to show')}
          options={VIEWS}
          labels={VIEW_LABELS}
          value={view}
          onChange={(next) => evalsView.set(session, { view: next })}
        />
        <Button variant="quiet" icon={Plus} title={t('New case')} onClick={write}>
          <span className={shown ? 'max-md:sr-only' : ''}>{t('New case')}</span>
        </Button>
        <IconButton label={t('Let a model draft cases')} icon={Sparkles} disabled={!canRun} onClick={draft} />
        {shown ? <ReportBar reports={reports} shown={shown} report={report} /> : <span className="flex-1" />}
        {isRunning ? (
          <Button icon={CircleStop} onClick={stop}>
            {t('Stop')}
          </Button>
        ) : (
          <Button variant="primary" icon={Play} disabled={!canRun} title={disabledReason} onClick={runAll}>
            {t('Run all…')}
          </Button>
        )}
      </div>
      {report && <FailureBanner report={report} />}
      <div className="min-h-0 flex-1">
        {view === 'tools' ? (
          <ToolsView report={report} wording={wording} tryRewording={tryRewording} />
        ) : (
          <Panes
            id="evals"
            panes={[
              {
                id: 'cases',
                size: '52%',
                min: Math.min(Math.max(320, leastTableWidth(report)), MAX_TABLE_CLAIM),
                content: <CaseTable rows={rows} current={current} report={report} />,
              },
              { id: 'case', resizeLabel: t('Resize the case pane'), size: '48%', min: 340, content: detail },
            ]}
          />
        )}
      </div>
      <StatusLine
        report={report}
        descriptions={wording.server}
        hasBaseline={hasBaseline}
        disabledReason={disabledReason}
        path={file.path}
      />
      {request && <RunDialog request={request} onClose={() => setRequest(undefined)} />}
    </>
  );
}

export function EvalsTab() {
  const call = useSessionCall();
  const { data: file, error } = useEvalCases();
  const { data: reports, error: reportsError } = useQuery('evalReports', {}, useEvalsVersion());
  const hasDrafts = useDraftsLoaded();
  const [, setCaseDraft] = useCaseDraft();
  const [isAskingForDrafts, setAskingForDrafts] = useState(false);
  const actions = {
    write: () => setCaseDraft(EMPTY_CASE),
    draft: () => setAskingForDrafts(true),
    stop: () => void attempt(() => call('stopEval', {})),
  };
  usePaletteActions([
    { label: t('New eval case…'), run: actions.write },
    { label: t('Let a model draft cases…'), run: actions.draft },
  ]);

  if (!file || !reports || !hasDrafts) {
    const problem = error ?? reportsError;
    return <Loading error={problem}>{t('Reading the eval cases…')}</Loading>;
  }
  return (
    <div className="flex h-full flex-col">
      <DraftingBanner isDrafting={file.isDrafting} stop={actions.stop} />
      {file.problem ? (
        <FileProblem title={t('The eval cases cannot be read')} path={file.path} problem={file.problem} />
      ) : file.cases.length > 0 ? (
        <Evals file={file} reports={reports} {...actions} />
      ) : (
        <FirstCase path={file.path} write={actions.write} draft={actions.draft} />
      )}
      <CaseDialog onSaved={(name) => showCase(name, { replace: true })} />
      {isAskingForDrafts && <DraftDialog onClose={() => setAskingForDrafts(false)} />}
    </div>
  );
}
