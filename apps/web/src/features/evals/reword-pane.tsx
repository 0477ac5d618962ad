import { t } from '@mcp-inspect/i18n/translate';
import type { CaseReport, ColumnReport, Comparison, EvalReport } from '@mcp-inspect/inspector/contract';
import { isInColumn } from '@mcp-inspect/model';
import { Play, Undo2 } from 'lucide-react';
import { Badge } from '../../ui/badge.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy.tsx';
import { Notice } from '../../ui/notice.tsx';
import { describeChange, describeDifference, VerdictBadge } from './score.tsx';
import type { ToolPair } from './use-evals.ts';
import type { Wording } from './use-wording.ts';

const ROLES = {
  expected: <Badge tone="ok">{t('expected')}</Badge>,
  called: <Badge tone="bad">{t('chosen instead')}</Badge>,
};

function Description({ tool, role, wording }: { tool: string; role?: keyof ToolPair; wording: Wording }) {
  const { reword } = wording;
  const original = wording.server.get(tool) ?? '';
  const reworded = wording.reworded.get(tool);
  const text = reworded ?? original;
  return (
    <div className="min-w-0 space-y-1">
      <div className="flex h-7 items-center gap-1.5">
        <h3 className="truncate font-mono text-xs font-semibold">{tool}</h3>
        {role && ROLES[role]}
        <span className="flex-1" />
        <span className="flex">
          {reworded !== undefined && (
            <IconButton
              label={t('Go back to the server’s description of {tool}', { tool })}
              icon={Undo2}
              onClick={() => reword(tool, undefined)}
            />
          )}
          <CopyButton text={text} label={t('Copy the description of {tool}', { tool })} />
        </span>
      </div>
      <textarea
        aria-label={t('Description of {tool}', { tool })}
        placeholder={t('This tool has no description. Say what it does, and when to use it.')}
        className={`field block field-sizing-content max-h-32 min-h-18 w-full ${reworded === undefined ? '' : 'border-accent!'}`}
        value={text}
        onChange={({ target }) => reword(tool, target.value)}
      />
      {reworded !== undefined && (
        <p className="line-clamp-4 text-xs wrap-anywhere text-muted" title={original}>
          {original
            ? t('The server says: {description}', { description: original })
            : t('The server gives no description.')}
        </p>
      )}
    </div>
  );
}

const ADVICE: Record<Comparison['verdict'], string> = {
  better: t('It helps. Copy the text into your server.'),
  worse: t('It does harm. Try other words.'),
  'no-difference': t('It makes no clear difference on these cases.'),
  'too-few-runs': t('This may be chance. Try it with more runs.'),
};
const TONES = { better: 'ok', worse: 'bad', 'no-difference': 'neutral', 'too-few-runs': 'neutral' } as const;

const hasMoved = ({ before, after }: Comparison) => before.passed * after.judged !== after.passed * before.judged;

function TrialResult({ column, cases }: { column: ColumnReport; cases: CaseReport[] }) {
  const { original, model } = column;
  if (!original) return <Notice tone="warn">{t('Too few runs reached {model} to compare.', { model })}</Notice>;
  return (
    <Notice tone={TONES[original.verdict]} title={t('{model}: {advice}', { model, advice: ADVICE[original.verdict] })}>
      <p>
        {describeChange(original)} {describeDifference(original)}
      </p>
      <ul className="space-y-0.5 text-xs">
        {cases.map(
          (cell) =>
            isInColumn(cell, column) &&
            cell.original &&
            hasMoved(cell.original) && (
              <li key={cell.name} className="flex flex-wrap items-center gap-x-1.5">
                <span className="font-semibold">{cell.name}</span> {describeChange(cell.original)}{' '}
                <VerdictBadge comparison={cell.original} />
              </li>
            ),
        )}
      </ul>
    </Notice>
  );
}

/** The outcome of trying reworded descriptions. */
function Trial({ report, wording: { server, reworded: typed } }: { report: EvalReport; wording: Wording }) {
  const tried = report.tools.filter(({ reworded }) => reworded !== undefined);
  if (tried.length === 0 || report.state === 'running') return null;
  const isCurrent =
    tried.every(({ name, reworded }) => reworded === (typed.get(name) ?? server.get(name))) &&
    [...typed.keys()].every((tool) => tried.some(({ name }) => name === tool));
  return (
    <div role="status" className="space-y-2">
      {!isCurrent && (
        <Notice tone="warn" title={t('The result below is for other words than the ones above.')}>
          {tried.map(({ name, reworded }) => (
            <p key={name} className="text-xs">
              <code>{name}</code> {reworded}
            </p>
          ))}
        </Notice>
      )}
      {report.columns.map(
        (column) => column.reworded && <TrialResult key={column.model} column={column} cases={report.cases} />,
      )}
    </div>
  );
}

interface RewordPaneProps {
  pair: ToolPair;
  report: EvalReport;
  wording: Wording;
  /** Absent while nothing can be run. */
  tryRewording?(): void;
}

export function RewordPane({ pair, report, wording, tryRewording }: RewordPaneProps) {
  const roleOf = (tool: string) => (tool === pair.expected ? 'expected' : tool === pair.called ? 'called' : undefined);
  // A model may call a tool that does not exist, which has no description to change.
  const paired = [pair.expected, pair.called].flatMap((tool) =>
    tool !== null && wording.server.has(tool) ? tool : [],
  );
  const tools = [...new Set([...paired, ...wording.reworded.keys()])];
  return (
    <section aria-label={t('Descriptions')} className="flex h-full flex-col">
      <div className="toolbar pr-2">
        <h2 className="font-semibold">{t('Descriptions')}</h2>
        <p className="min-w-0 flex-1 truncate text-xs text-muted">{t('Edit one here. Your server is not changed.')}</p>
        <Button icon={Play} disabled={!tryRewording} onClick={tryRewording}>
          {t('Try on the cases…')}
        </Button>
      </div>
      <div className="min-h-0 flex-1 space-y-3 overflow-y-auto px-3 pt-1 pb-3">
        <div className={`grid gap-x-3 gap-y-1 ${tools.length > 1 ? 'grid-cols-2' : 'grid-cols-1'}`}>
          {tools.map((tool) => (
            <Description key={tool} tool={tool} role={roleOf(tool)} wording={wording} />
          ))}
        </div>
        {tools.length === 0 && <p className="text-muted">{t('Choose a line in the drawing to see its tools.')}</p>}
        {tools.length > 0 && !report.columns.some(({ reworded }) => reworded) && (
          <p className="text-xs text-muted">
            {t(
              'A model chooses by these words. Say when to use the tool, in the words of your users, and when to use another.',
            )}
          </p>
        )}
        <Trial report={report} wording={wording} />
      </div>
    </section>
  );
}
