import { type Finding, SEVERITIES, type Severity } from '@mcp-inspect/checks/browser';
import { joinSentences, t, translateForReport } from '@mcp-inspect/i18n/translate';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { caller } from '../caller.ts';
import { EXIT } from '../exit.ts';
import { annotate, annotateFindings } from '../output/annotations.ts';
import type { OutputOptions } from '../output/bounds.ts';
import { describeFindingCounts, formatEventHint, formatFinding } from '../output/findings.ts';
import { logCommand } from '../output/log-command.ts';
import { print, printable, printJson, printStderr } from '../output/terminal.ts';

export interface VerdictOptions extends OutputOptions {
  failOn: Severity;
  /** The check could not finish, so a lack of findings means nothing. */
  isUnfinished?: boolean;
}

/** The members of `check --json`. Scripts depend on them, so never rename or remove a member. */
export const findingToJson = ({ rule, severity, message, fix, source, count, evidence }: Finding) => ({
  rule,
  severity,
  message: maskGivenSecrets(translateForReport(message)),
  fix: maskGivenSecrets(translateForReport(fix)),
  source: { ...source, title: translateForReport(source.title) },
  count,
  evidence: evidence.map(({ row, during, ...rest }) => ({
    ...rest,
    message: maskGivenSecrets(translateForReport(rest.message)),
  })),
});

/** A `not-checked` finding always fails, because the unchecked part may contain an error. */
export const isFailing = ({ rule, severity }: Finding, failOn: Severity): boolean =>
  rule === 'not-checked' || SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn);

/** Prints the findings, and returns the exit code. `scope` is a sentence that says what was checked. */
export function printVerdict(all: Finding[], scope: string, options: VerdictOptions): number {
  const { json, failOn, isUnfinished } = options;
  const findings = all.filter(({ muted }) => !muted);
  if (json) {
    printJson(JSON.stringify({ findings: findings.map(findingToJson) }, null, 2));
    if (isUnfinished) printStderr(scope, 'red');
  } else {
    const [counts, muted] = [describeFindingCounts(findings), all.length - findings.length];
    const summary =
      muted > 0 ? t('{counts} ({muted} muted).', { counts, muted }) : t('{summary}.', { summary: counts });
    const last = printable(isUnfinished && findings.length === 0 ? scope : joinSentences(summary, scope));
    const format = (finding: Finding) =>
      formatFinding(finding, caller().stdout) + formatEventHint(finding, options, caller().stdout);
    print([...findings.map(format), last].join('\n\n'));
    if (!options.quiet && !logCommand(options) && findings.some(({ evidence }) => evidence[0]?.seq))
      printStderr(t('To read an event that a finding cites, add --trace FILE.'), 'dim');
  }
  annotateFindings(findings, (finding) => isFailing(finding, failOn));
  if (isUnfinished) annotate({ level: 'error', title: 'mcp-inspect check', message: scope });
  return findings.some((finding) => isFailing(finding, failOn)) ? EXIT.fault : EXIT.ok;
}
