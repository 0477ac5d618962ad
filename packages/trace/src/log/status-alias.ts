import type { Row } from '../view/log-queries.ts';

/** Words that the log shows where a row's status would mislead. A filter accepts them too. */
export const STATUS_ALIASES = ['held', 'open', 'declined', 'no reply'] as const;
export type StatusAlias = (typeof STATUS_ALIASES)[number];

export function statusAlias({ intervention, status, method, harmless }: Row): StatusAlias | undefined {
  if (intervention === 'held') return 'held';
  if (status === 'pending' && (method === 'subscriptions/listen' || method === 'events/stream')) return 'open';
  if (!status || !harmless) return undefined;
  return status === 'error' ? 'declined' : 'no reply';
}
