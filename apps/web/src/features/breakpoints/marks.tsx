import { t } from '@mcp-inspect/i18n/translate';
import { useSessionValue } from '../../data/session.ts';
import { Badge, Count } from '../../ui/badge.tsx';

export const useHeldCount = (): number => useSessionValue(({ breakpoints }) => breakpoints?.held.length) ?? 0;

export function HeldBadge() {
  const held = useHeldCount();
  return held > 0 ? <Badge tone="warn">{t('{count} held', { count: held })}</Badge> : null;
}

export function BreakpointCount() {
  const count = useSessionValue(({ breakpoints }) => breakpoints?.filters.length);
  if (useHeldCount() > 0) return <HeldBadge />;
  return count ? <Count>{count}</Count> : null;
}
