import { formatDuration } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { RowWindow } from '@mcp-inspect/trace';
import { ArrowDownToLine, Ban, SquarePen } from 'lucide-react';
import { useIsLive, useSessionValue } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { FilterBox } from './filter-box.tsx';
import { LevelSelect } from './level-select.tsx';
import { select, setCleared, setComposing, useLogState } from './log-state.ts';
import type { Lines } from './use-lines.ts';

const BINS = 32;
const HEIGHT = 16;

/** Rows over time. Heights use the square root, so that one call is still visible beside thousands. */
function Activity() {
  const counts = useLiveQuery('activity', { bins: BINS }).latest ?? [];
  const span = useSessionValue(({ overview }) => overview.lastT) ?? 0;
  const maxCount = Math.max(1, ...counts);
  const bars = counts.map((count, bin) => {
    const height = count && Math.max(2, Math.round(Math.sqrt(count / maxCount) * HEIGHT));
    return `M${bin * 3} ${HEIGHT}h2v${-height}h-2z`;
  });
  return (
    <svg role="img" width={BINS * 3} height={HEIGHT + 1} className="shrink-0 @max-4xl:hidden">
      <title>{t('Activity over {duration}', { duration: formatDuration(span) })}</title>
      <path d={bars.join('')} className="fill-accent/70" />
      <rect y={HEIGHT} width="100%" height="1" className="fill-line" />
    </svg>
  );
}

function describeCount({ matching, total, searched }: RowWindow): string {
  if (searched < 1) {
    return t('{matching, number} of {total, plural, one {# row} other {# rows}}, {percent}% searched', {
      matching,
      total,
      percent: Math.floor(searched * 100),
    });
  }
  return matching === total
    ? t('{total, plural, one {# row} other {# rows}}', { total })
    : t('{matching, number} of {total, plural, one {# row} other {# rows}}', { matching, total });
}

function ClearButton({ onClear }: { onClear(): void }) {
  const lastSeq = useSessionValue(({ overview }) => overview.lastSeq);
  const label = t('Clear the log');
  function run(): void {
    setCleared(lastSeq);
    onClear();
  }
  usePaletteActions([{ label, run }]);
  return <IconButton label={label} icon={Ban} onClick={run} />;
}

export function LogToolbar({ list: { window, following, setFollowing } }: { list: Lines }) {
  const { ExportButton } = useSlots();
  const isLive = useIsLive();
  const composing = useLogState((state) => state.composing ?? false);
  function startAfresh(): void {
    if (!composing) select(undefined);
    setFollowing(true);
  }
  return (
    <div className="toolbar @container gap-1.5">
      <h2 className="font-semibold">{t('Log')}</h2>
      <ClearButton onClear={startAfresh} />
      <FilterBox problem={window.problem && translate(window.problem)} />
      <LevelSelect />
      <span className="mr-auto truncate text-xs text-muted tabular-nums @max-sm:hidden">{describeCount(window)}</span>
      <Activity />
      <Button
        variant="quiet"
        icon={ArrowDownToLine}
        title={t('Keep the newest row in view')}
        aria-pressed={following}
        onClick={() => setFollowing(!following)}
      >
        <span className="@max-3xl:sr-only">{t('Follow')}</span>
      </Button>
      <ExportButton />
      {isLive && (
        <Button
          variant="quiet"
          icon={SquarePen}
          title={t('Send any text as a frame')}
          aria-pressed={composing}
          onClick={() => setComposing(!composing)}
        >
          <span className="@max-3xl:sr-only">{t('Compose')}</span>
        </Button>
      )}
    </div>
  );
}
