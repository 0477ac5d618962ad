import { t } from '@mcp-inspect/i18n/translate';
import type { HeldFrame } from '@mcp-inspect/tap/browser';
import { navigate } from '../../data/route.ts';
import { oneLine } from '../log/exact-runs.ts';

export const showBreakpoints = (): void => navigate({ tab: 'breakpoints', item: undefined, run: undefined });

export function heldTitle({ kind, method, name }: HeldFrame): string {
  const subject = oneLine([method, name].filter(Boolean).join(' '));
  if (kind !== 'response') return subject || t('frame');
  return subject ? t('reply to {request}', { request: subject }) : t('reply to no open request');
}
