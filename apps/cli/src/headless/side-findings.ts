import type { Findings, FindingsOptions } from '@mcp-inspect/checks';
import { FAMILIES, RULES } from '@mcp-inspect/checks';
import { formatFinding } from '../output/findings.ts';
import { flushStderr } from '../output/terminal.ts';

/**
 * Which rules a command runs. Beside its own output it prints what the quick rules find on the `wire`, or also in the
 * `catalog`. A command that runs `all` prints the findings itself.
 */
export type Checks = 'none' | 'wire' | 'catalog' | 'all';

export function rulesFor(checks: Checks): FindingsOptions {
  if (checks === 'all') return { deep: true };
  if (checks === 'none') return { rules: [] };
  // A failed connection is explained where it fails.
  const chosen = RULES.filter((rule) => rule.severity !== 'hint' && !FAMILIES.Connecting?.includes(rule));
  return { rules: checks === 'catalog' ? chosen : chosen.map((rule) => ({ ...rule, review: undefined })) };
}

/** Prints errors and warnings to stderr. */
export function printSideFindings(findings: Findings): void {
  flushStderr();
  for (const finding of findings.list()) {
    if (finding.muted || finding.severity === 'hint') continue;
    process.stderr.write(`${formatFinding(finding, process.stderr, true)}\n`);
  }
}
