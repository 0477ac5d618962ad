// A fault is told once: beside the result if that is on screen, and there by its finding, which has the fix.

import type { Finding } from '@mcp-inspect/checks/finding';
import type { ReactNode } from 'react';
import { sessionStore } from '../../data/session-store.ts';

export const NO_SHOWN_FINDINGS: { row?: number; findings: Finding[] } = { row: undefined, findings: [] };

/** What the result on screen shows. */
export const shownFindings = sessionStore(NO_SHOWN_FINDINGS);

export const useIsFindingShown = (...rules: string[]): boolean =>
  shownFindings.useValue(({ findings }) => findings.some(({ rule }) => rules.includes(rule)));

/** A result's own notice, for when the finding is muted or the rules have not run. */
export function UnlessFindingShown({ rules, children }: { rules: string[]; children: ReactNode }) {
  return useIsFindingShown(...rules) ? null : children;
}
