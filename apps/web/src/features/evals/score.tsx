import { t } from '@mcp-inspect/i18n/translate';
import type { Column, Comparison, ComparisonVerdict, Tally } from '@mcp-inspect/inspector/contract';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { Badge, type Tone } from '../../ui/badge.tsx';

export const percent = (fraction: number): number => Math.round(fraction * 100);

export const columnLabel = ({ model, reworded }: Column): string =>
  reworded ? t('{model}, reworded', { model }) : model;

export const describeInterval = ({ interval: [low, high] }: Tally): string =>
  t('With 95% confidence, the true pass rate is between {low}% and {high}%.', {
    low: percent(low),
    high: percent(high),
  });

const COLOURS = { passed: 'text-ok', failed: 'text-bad', running: 'text-accent', incomplete: 'text-muted' };

interface ScoreProps {
  tally: Tally;
  status?: keyof typeof COLOURS;
  threshold?: number;
}

/** k of n, and a bar from 0 to 100%: the band is Wilson's interval, the dot the measured rate, the tick the threshold. */
export function Score({ tally, status = 'running', threshold = 1 }: ScoreProps) {
  const { passed, failed, interval } = tally;
  const judged = passed + failed;
  if (judged === 0) return null;
  const at = (fraction: number) => `${fraction * 100}%`;
  return (
    <span className={`flex min-w-0 flex-wrap items-center gap-x-2 gap-y-0.5 text-xs tabular-nums ${COLOURS[status]}`}>
      <span className="min-w-13 shrink-0 font-semibold">{t('{passed} of {judged}', { passed, judged })}</span>{' '}
      <span
        role="img"
        aria-label={describeInterval(tally)}
        title={describeInterval(tally)}
        className="relative mr-1 h-1.5 max-w-40 flex-1 basis-14 rounded-full bg-line"
      >
        <span
          className="absolute inset-y-0 rounded-full bg-current opacity-45"
          style={{ left: at(interval[0]), right: at(1 - interval[1]) }}
        />
        {threshold < 1 && <span className="absolute -inset-y-1 w-px bg-ink" style={{ left: at(threshold) }} />}
        <span className="absolute -top-px -ml-1 size-2 rounded-full bg-current" style={{ left: at(passed / judged) }} />
      </span>
    </span>
  );
}

const VERDICTS: Record<ComparisonVerdict, { label: string; tone: Tone; Icon?: typeof ArrowUp }> = {
  better: { label: t('better'), tone: 'ok', Icon: ArrowUp },
  worse: { label: t('worse'), tone: 'bad', Icon: ArrowDown },
  'no-difference': { label: t('no clear difference'), tone: 'neutral' },
  'too-few-runs': { label: t('too few runs to tell'), tone: 'neutral' },
};

export const describeChange = ({ before, after }: Comparison): string =>
  t('Before: {before} of {beforeRuns}. After: {after} of {afterRuns}.', {
    before: before.passed,
    beforeRuns: before.judged,
    after: after.passed,
    afterRuns: after.judged,
  });

export const describeDifference = ({ interval: [low, high] }: Comparison): string =>
  t('With 95% confidence, the pass rate changed by between {low} and {high} points.', {
    low: signed(low),
    high: signed(high),
  });

const signed = (fraction: number) => `${percent(fraction) > 0 ? '+' : ''}${percent(fraction)}`.replace('-', '−');

/** With `isShort`, it fits a narrow column. */
export function VerdictBadge({ comparison, isShort }: { comparison: Comparison; isShort?: boolean }) {
  const { label, tone, Icon } = VERDICTS[comparison.verdict];
  return (
    <Badge tone={tone} title={`${label}: ${describeChange(comparison)} ${describeDifference(comparison)}`}>
      {Icon && <Icon size={11} aria-hidden />}
      {isShort && tone === 'neutral' ? t('unclear') : label}
    </Badge>
  );
}
