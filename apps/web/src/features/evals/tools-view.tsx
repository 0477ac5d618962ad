import { t } from '@mcp-inspect/i18n/translate';
import type { EvalReport } from '@mcp-inspect/inspector/contract';
import { Shuffle } from 'lucide-react';
import { useSessionId } from '../../data/session.ts';
import { EmptyState, Notice } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { rich } from '../../ui/rich.tsx';
import { ConfusionDrawing, isSamePair, missesOf, toolLabel } from './confusion-drawing.tsx';
import { RewordPane } from './reword-pane.tsx';
import { columnLabel } from './score.tsx';
import { evalsView, type ToolPair } from './use-evals.ts';
import type { Wording } from './use-wording.ts';

const ToolName = ({ tool }: { tool: string | null }) =>
  tool === null ? <i>{toolLabel(tool)}</i> : <code className="text-xs">{tool}</code>;

interface ToolsViewProps {
  report?: EvalReport;
  wording: Wording;
  tryRewording?(): void;
}

/** Which tools are confused with which, and their descriptions. */
export function ToolsView({ report, wording, tryRewording }: ToolsViewProps) {
  const session = useSessionId();
  const label = evalsView.useValue((state) => state.column);
  const columns = report?.columns ?? [];
  const column = columns.find((each) => columnLabel(each) === label) ?? columns[0];
  const confusions = column?.confusions ?? [];
  const misses = missesOf(confusions);
  const pair = evalsView.useValue((state) => state.pair) ?? misses[0] ?? confusions[0];
  const select = ({ expected, called }: ToolPair) => evalsView.set(session, { pair: { expected, called } });

  if (!report || !column || !pair) {
    return (
      <EmptyState icon={Shuffle} title={t('No choices to draw yet')}>
        {t('Run the cases. This view then draws which tools the model confuses, and lets you try other descriptions.')}
      </EmptyState>
    );
  }
  const drawing = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section tabIndex={0} aria-label={t('Confused tools')} className="h-full space-y-2 overflow-y-auto p-3">
      {columns.length > 1 && (
        <select
          aria-label={t('Model to draw')}
          className="field w-full"
          value={columnLabel(column)}
          onChange={({ target }) => evalsView.set(session, { column: target.value, pair: undefined })}
        >
          {columns.map((each) => (
            <option key={columnLabel(each)}>{columnLabel(each)}</option>
          ))}
        </select>
      )}
      {confusions.length > 0 && <ConfusionDrawing confusions={confusions} selected={pair} onSelect={select} />}
      {confusions.length > 0 && misses.length === 0 && (
        <Notice tone="ok">{t('No tool was confused in these runs.')}</Notice>
      )}
      <ul>
        {misses.map((miss) => (
          <li key={JSON.stringify([miss.expected, miss.called])}>
            <button
              type="button"
              aria-pressed={isSamePair(miss, pair)}
              className="block w-full border-l-2 border-transparent px-2 py-1 text-left wrap-anywhere hover:bg-hover aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => select(miss)}
            >
              {rich('{count} × {called} instead of {expected}', {
                count: miss.count,
                called: <ToolName tool={miss.called} />,
                expected: <ToolName tool={miss.expected} />,
              })}
              <span className="block truncate text-xs text-muted">{miss.cases.join(', ')}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
  // Keeps the pair on screen when the next report has other confusions.
  const start = () => {
    select(pair);
    tryRewording?.();
  };
  return (
    <Panes
      id="eval-tools"
      panes={[
        { id: 'drawing', size: '38%', min: 290, content: drawing },
        {
          id: 'descriptions',
          resizeLabel: t('Resize the descriptions pane'),
          size: '62%',
          min: 400,
          content: <RewordPane pair={pair} report={report} wording={wording} tryRewording={tryRewording && start} />,
        },
      ]}
    />
  );
}
