import { formatDuration } from '@mcp-inspect/i18n/units';
import type { EventOf, ReleaseAction } from '../events.ts';

/** The last thing that a breakpoint did to a row. */
export type Intervention = 'held' | ReleaseAction;

const DONE: Record<ReleaseAction, string> = {
  continue: 'Sent on unchanged',
  edit: 'Edited and sent on',
  drop: 'Dropped',
  delay: 'Delayed',
  answer: 'Answered by hand',
};

export function describeRelease({ action, delayMs, reason }: EventOf<'release'>): string {
  return `${DONE[action]}${delayMs ? ` by ${formatDuration(delayMs)}` : ''}${reason ? `: ${reason}` : ''}`;
}
