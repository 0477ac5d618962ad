import { findTargetProblem } from '@mcp-inspect/client';
import { formatDuration, msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import { note } from '@mcp-inspect/trace';
import * as v from 'valibot';
import { wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { LiveSession } from './live-session.ts';

function describeChange(timeoutMs: number | undefined): Translatable {
  if (timeoutMs === undefined) return msg('timeout.reset', 'The timeout was set back to its default.');
  return timeoutMs === 0
    ? msg('timeout.off', 'The timeout was turned off.')
    : msg('timeout.changed', 'The timeout was changed to {duration}.', { duration: formatDuration(timeoutMs) });
}

export const timeoutOperations = {
  /** For pending requests too. 0 means no timeout; without a value, the default applies again. */
  setTimeout: operation({ timeoutMs: v.optional(v.number()) }, ({ client }: LiveSession, { timeoutMs }) => {
    const problem = findTargetProblem({ ...client.target, timeoutMs });
    if (problem) throw new UserError(problem);
    if (timeoutMs === client.target.timeoutMs) return;
    client.setTimeout(timeoutMs);
    client.recorder.record(note(describeChange(timeoutMs)));
  }),

  /** Removes the timeout of one pending request. */
  keepWaiting: operation({ row: wholeNumber }, ({ client }: LiveSession, { row }) => {
    if (!client.keepWaiting(row))
      throw new UserError(
        msg('timeout.not-pending', 'This request has already ended, so there is nothing to wait for.'),
      );
    const method = client.conversation.rows.method(row) ?? '';
    client.recorder.record(note(msg('timeout.removed', 'The timeout of one {method} was removed.', { method })));
  }),

  /** The trace's clock, and when a request times out on that clock. `at` is absent while timeouts are paused. */
  deadline: operation({ row: wholeNumber }, ({ client }: LiveSession, { row }) => {
    const [now, left] = [client.recorder.t, client.timeLeft(row)];
    const at: number | 'never' | undefined = left === Number.POSITIVE_INFINITY ? 'never' : left && now + left;
    return { now, at };
  }),
};
