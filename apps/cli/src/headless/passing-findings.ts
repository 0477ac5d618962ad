import { Findings } from '@mcp-inspect/checks/findings';
import { FAMILIES, RULES } from '@mcp-inspect/checks/rules/index';
import type { Conversation } from '@mcp-inspect/trace/conversation';
import { formatFinding } from '../output/findings.ts';
import { flushRemarks } from '../output/terminal.ts';

/** What a command tells of findings beside its own output: those of the `wire`, also of the `catalog`, or `none`. */
export type FindingsTold = 'wire' | 'catalog' | 'none';

/** Runs the rules that need no schema library. Returns what prints their errors and warnings to stderr. */
export function watchInPassing(conversation: Conversation, told: FindingsTold, muted?: string[]): () => void {
  if (told === 'none') return () => {};
  // A failed connection is explained where it fails.
  const chosen = RULES.filter((rule) => rule.severity !== 'hint' && !FAMILIES.Connecting?.includes(rule));
  const rules = told === 'catalog' ? chosen : chosen.map((rule) => ({ ...rule, review: undefined }));
  const findings = new Findings(conversation, { rules, muted });
  return () => {
    flushRemarks();
    for (const finding of findings.list()) {
      if (finding.muted || finding.severity === 'hint') continue;
      process.stderr.write(`${formatFinding(finding, process.stderr, true)}\n`);
    }
  };
}
