import { formatDuration } from '@mcp-inspect/i18n/units';
import { useSessionValue } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';

const BINS = 32;
const HEIGHT = 16;

/** Rows over time. Heights go by the square root, so that a single call still shows beside a flood. */
export function Activity() {
  const counts = useLiveQuery('activity', { bins: BINS }).latest ?? [];
  const span = useSessionValue(({ overview }) => overview.lastT) ?? 0;
  const most = Math.max(1, ...counts);
  const bars = counts.map((count, bin) => {
    const height = count && Math.max(2, Math.round(Math.sqrt(count / most) * HEIGHT));
    return `M${bin * 3} ${HEIGHT}h2v${-height}h-2z`;
  });
  return (
    <svg role="img" width={BINS * 3} height={HEIGHT + 1} className="shrink-0 @max-2xl:hidden">
      <title>{`Activity over ${formatDuration(span)}`}</title>
      <path d={bars.join('')} className="fill-accent/70" />
      <rect y={HEIGHT} width="100%" height="1" className="fill-line" />
    </svg>
  );
}
