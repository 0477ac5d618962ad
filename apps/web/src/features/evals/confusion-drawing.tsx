import { t } from '@mcp-inspect/i18n/translate';
import type { Confusion } from '@mcp-inspect/inspector/contract';
import type { ToolPair } from './use-evals.ts';

const ROW_HEIGHT = 28;
const MAX_LINE_WIDTH = 12;

export const toolLabel = (tool: string | null): string => tool ?? t('no tool');
const isMiss = ({ expected, called }: ToolPair): boolean => expected !== called;
export const isSamePair = (a: ToolPair, b?: ToolPair): boolean => a.expected === b?.expected && a.called === b.called;

/** The misses, the most frequent first. */
export const missesOf = (confusions: Confusion[]): Confusion[] =>
  confusions.filter(isMiss).sort((a, b) => b.count - a.count);

interface DrawingProps {
  confusions: Confusion[];
  selected?: ToolPair;
  onSelect(pair: ToolPair): void;
}

/** A line leads from the tool that a case expects to the one that the model chose. Its width is the number of runs. */
export function ConfusionDrawing({ confusions, selected, onSelect }: DrawingProps) {
  // Both sides have the same order, so a right choice is a level line. Confused tools are neighbours, at the top.
  const tools = [
    ...new Set([...missesOf(confusions), ...confusions].flatMap(({ expected, called }) => [expected, called])),
  ];
  const height = tools.length * ROW_HEIGHT;
  const most = Math.max(...confusions.map(({ count }) => count));
  const y = (tool: string | null) => (tools.indexOf(tool) + 0.5) * ROW_HEIGHT;

  const side = (key: keyof ToolPair) => (
    <div className="min-w-0">
      {tools.map((tool) => {
        const runs = confusions.reduce((sum, each) => sum + (each[key] === tool ? each.count : 0), 0);
        return (
          <div
            key={JSON.stringify(tool)}
            style={{ height: ROW_HEIGHT }}
            className={`flex items-center gap-1.5 ${key === 'expected' ? 'flex-row-reverse' : ''}`}
          >
            {runs > 0 && (
              <>
                <span className="min-w-6 rounded bg-hover px-1 text-center tabular-nums">{runs}</span>
                <span
                  title={toolLabel(tool)}
                  className={`truncate ${tool === null ? 'italic' : 'font-mono'} ${selected?.[key] === tool ? 'font-semibold' : ''}`}
                >
                  {toolLabel(tool)}
                </span>
              </>
            )}
          </div>
        );
      })}
    </div>
  );

  return (
    <div
      role="img"
      aria-label={t('Lines from each expected tool to the tools that the model chose')}
      className="grid grid-cols-[minmax(0,max-content)_minmax(4rem,1fr)_minmax(0,max-content)] gap-x-1 text-xs"
    >
      <span className="caption text-right">{t('Expected')}</span>
      <span />
      <span className="caption">{t('The model chose')}</span>
      {side('expected')}
      <svg aria-hidden="true" viewBox={`0 0 100 ${height}`} preserveAspectRatio="none" width="100%" height={height}>
        {confusions
          .toSorted((a, b) => Number(isMiss(a)) - Number(isMiss(b)))
          .map((line) => {
            const { expected, called, count } = line;
            return (
              // biome-ignore lint/a11y/noStaticElementInteractions: the list beside the drawing does the same by keyboard
              <path
                key={JSON.stringify([expected, called])}
                d={`M0 ${y(expected)} C50 ${y(expected)} 50 ${y(called)} 100 ${y(called)}`}
                vectorEffect="non-scaling-stroke"
                strokeWidth={Math.max(2, (count / most) * MAX_LINE_WIDTH)}
                className={`cursor-pointer fill-none hover:opacity-100 ${isMiss(line) ? 'stroke-bad' : 'stroke-ok'} ${isSamePair(line, selected) ? 'opacity-90' : 'opacity-35'}`}
                onClick={() => onSelect({ expected, called })}
              >
                <title>{`${toolLabel(expected)} → ${toolLabel(called)}: ${count}`}</title>
              </path>
            );
          })}
      </svg>
      {side('called')}
    </div>
  );
}
