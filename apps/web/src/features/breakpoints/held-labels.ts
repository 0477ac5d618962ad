import type { HeldFrame } from '@mcp-inspect/tap/breakpoints/decision';
import { navigate } from '../../data/route.ts';
import { oneLine } from '../log/exact-runs.ts';

export const showBreakpoints = (): void => navigate({ tab: 'breakpoints', item: undefined, run: undefined });

export function heldTitle({ kind, method, name }: HeldFrame): string {
  const subject = oneLine([method, name].filter(Boolean).join(' '));
  return kind === 'response' ? `reply to ${subject || 'no open request'}` : subject || 'frame';
}

export const destinationOf = ({ from }: HeldFrame): string => (from === 'client' ? 'server' : 'client');
