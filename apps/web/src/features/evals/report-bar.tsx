import { formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { EvalReport, ReportSummary } from '@mcp-inspect/inspector/contract';
import { readBaseline, reportJson } from '@mcp-inspect/model';
import { Download, Trash2 } from 'lucide-react';
import { useRef, useState } from 'react';
import { saveBlob, textBlob } from '../../data/blobs.ts';
import { useSessionCall, useSessionId } from '../../data/session.ts';
import { IconButton } from '../../ui/button.tsx';
import { formatDateTime } from '../../ui/format-date.ts';
import { RemoveConfirmation } from '../../ui/remove-confirmation.tsx';
import { attempt, toast } from '../../ui/toasts.tsx';
import { evalsView, showReport } from './use-evals.ts';

const MAX_FILE_BYTES = 50_000_000;
/** Values of the baseline's list that are not a report's id. */
const [OPEN_FILE, OPENED_FILE] = [':open', ':file'];

function reportLabel({ startedAt, columns, progress }: ReportSummary): string {
  const passed = columns.reduce((sum, column) => sum + column.passed, 0);
  const failed = columns.reduce((sum, column) => sum + column.failed, 0);
  const models = [...new Set(columns.map(({ model }) => model))].join(', ');
  const score = progress.done > 0 && t('{passed} of {judged}', { passed, judged: passed + failed });
  const trial = columns.some(({ reworded }) => reworded) && t('reworded');
  return [formatDateTime(startedAt), score, trial, models].filter(Boolean).join(' · ');
}

async function readReportFile(file: File) {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(
      t('{name} is larger than {limit}. Choose the report of a smaller eval.', {
        name: file.name,
        limit: formatBytes(MAX_FILE_BYTES),
      }),
    );
  const bytes = new Uint8Array(await file.arrayBuffer());
  // In Windows PowerShell, `eval --json > FILE` writes UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  return { name: file.name, cases: readBaseline(text.trim(), file.name) };
}

interface ReportBarProps {
  reports: ReportSummary[];
  shown: ReportSummary;
  /** Absent while it loads. */
  report?: EvalReport;
}

/** Chooses the results to show and their baseline. */
export function ReportBar({ reports, shown, report }: ReportBarProps) {
  const [call, session] = [useSessionCall(), useSessionId()];
  const baseline = evalsView.useValue((state) => state.baseline);
  const fileInput = useRef<HTMLInputElement>(null);
  const [isRemoving, setRemoving] = useState(false);
  const others = reports.filter(({ id }) => id !== shown.id);
  const file = typeof baseline === 'object' ? baseline : undefined;
  const asBaseline = (name: string) => t('Baseline: {name}', { name });
  const options = (list: ReportSummary[], describe = (label: string) => label) =>
    list.map((each) => (
      <option key={each.id} value={each.id}>
        {describe(reportLabel(each))}
      </option>
    ));
  async function openFile(chosen: File) {
    evalsView.set(session, { baseline: await readReportFile(chosen) });
    toast(t('{name} is now the baseline.', { name: chosen.name }));
  }
  const isOver = shown.state !== 'running';
  const download = () =>
    report && saveBlob(textBlob(reportJson(report)), `eval-${report.startedAt.slice(0, 19).replace(/:/g, '')}.json`);
  const remove = () => attempt(() => call('removeEvalReport', { report: shown.id })).then(() => setRemoving(false));

  return (
    <div className="flex min-w-0 flex-1 items-center gap-1 text-xs">
      <select
        aria-label={t('Results to show')}
        className="field max-w-64 flex-1 truncate"
        value={shown.id}
        onChange={({ target }) => showReport(target.value)}
      >
        {options(reports)}
      </select>
      <select
        aria-label={t('Baseline')}
        className="field max-w-64 flex-1 truncate"
        value={file ? OPENED_FILE : (others.find(({ id }) => id === baseline)?.id ?? '')}
        onChange={({ target: { value } }) =>
          value === OPEN_FILE ? fileInput.current?.click() : evalsView.set(session, { baseline: value || undefined })
        }
      >
        <option value="">{baseline ? t('No baseline') : t('Compare with a baseline…')}</option>
        {file && <option value={OPENED_FILE}>{asBaseline(file.name)}</option>}
        {options(others, asBaseline)}
        <option value={OPEN_FILE}>{t('A report file…')}</option>
      </select>
      <input
        ref={fileInput}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          const [chosen] = target.files ?? [];
          target.value = '';
          if (chosen) void attempt(() => openFile(chosen));
        }}
      />
      <IconButton label={t('Download the report')} icon={Download} disabled={!report || !isOver} onClick={download} />
      <IconButton
        label={t('Remove these results')}
        icon={Trash2}
        disabled={!isOver}
        onClick={() => setRemoving(true)}
      />
      {isRemoving && (
        <RemoveConfirmation name={reportLabel(shown)} onRemove={remove} onClose={() => setRemoving(false)}>
          {t('These results can then no longer be a baseline. The cases and the trace are kept.')}
        </RemoveConfirmation>
      )}
    </div>
  );
}
