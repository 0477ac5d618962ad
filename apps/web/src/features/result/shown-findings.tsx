// Tracks the findings shown above the result, so that the page does not report the same problem twice.

import type { Finding } from '@mcp-inspect/checks/browser';
import type { ReactNode } from 'react';
import { sessionStore } from '../../data/session-store.ts';

export const NO_SHOWN_FINDINGS: { row?: number; findings: Finding[] } = { row: undefined, findings: [] };

/** The row of the result on screen, and its findings. */
export const shownFindings = sessionStore(NO_SHOWN_FINDINGS);

export const useIsFindingShown = (...rules: string[]): boolean =>
  shownFindings.useValue(({ findings }) => findings.some(({ rule }) => rules.includes(rule)));

/** Shows a fallback notice when the matching finding is muted or the rules have not run. */
export function UnlessFindingShown({ rules, children }: { rules: string[]; children: ReactNode }) {
  return useIsFindingShown(...rules) ? null : children;
}
