import type { Findings, FindingsOptions } from '@mcp-inspect/checks';
import { FAMILIES, RULES } from '@mcp-inspect/checks';
import { caller } from '../caller.ts';
import type { OutputOptions } from '../output/bounds.ts';
import { formatEventHint, formatFinding } from '../output/findings.ts';
import { flushOutput, printSafeStderr } from '../output/terminal.ts';

/**
 * Which rules a command runs. `wire` runs the quick rules on the traffic, and `catalog` also runs them on the listed
 * entries. Both print their findings on stderr. With `all`, the command prints the findings itself.
 */
export type Checks = 'none' | 'wire' | 'catalog' | 'all';

export function rulesFor(checks: Checks): FindingsOptions {
  if (checks === 'all') return { deep: true };
  if (checks === 'none') return { rules: [] };
  // Skip the connection rules: the code that connects already explains a failure.
  const chosen = RULES.filter((rule) => rule.severity !== 'hint' && !FAMILIES.Connecting?.includes(rule));
  return { rules: checks === 'catalog' ? chosen : chosen.map((rule) => ({ ...rule, review: undefined })) };
}

/** Prints errors and warnings to stderr. */
export function printSideFindings(findings: Findings, options: OutputOptions = {}): void {
  for (const finding of findings.list()) {
    if (finding.muted || finding.severity === 'hint') continue;
    printSafeStderr(formatFinding(finding, caller().stderr, true) + formatEventHint(finding, options, caller().stderr));
  }
  flushOutput();
}
