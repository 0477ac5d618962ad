import { formatDuration, msg, type Translatable } from '@mcp-inspect/i18n';
import { type EventOf, type ReleaseAction, reasonOf } from '../events.ts';

/** The last thing that a breakpoint did to a row. */
export type Intervention = 'held' | ReleaseAction;

const RELEASE_LABELS: Record<ReleaseAction, Translatable> = {
  continue: msg('log.release.continue', 'Forwarded unchanged'),
  edit: msg('log.release.edit', 'Edited and forwarded'),
  drop: msg('log.release.drop', 'Dropped'),
  delay: msg('log.release.delay', 'Delayed'),
  answer: msg('log.release.answer', 'Answered by hand'),
};

export function describeRelease(event: EventOf<'release'>): Translatable {
  const action = event.delayMs
    ? msg('log.release.delayed-by', 'Delayed by {duration}', { duration: formatDuration(event.delayMs) })
    : RELEASE_LABELS[event.action];
  return withReason(action, reasonOf(event));
}

export const withReason = (label: Translatable, reason: Translatable | undefined): Translatable =>
  reason ? msg('log.with-reason', '{label}: {reason}', { label, reason }) : label;
