// What `test` demands beside the calls: `--coverage` and `--fail-on`.

import { COVERAGE_UNKNOWN, type Coverage, describeCoverage, type JunitCase, reachesCoverage } from '@mcp-inspect/calls';
import type { Finding, Severity } from '@mcp-inspect/checks/browser';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { t, translate, translateForReport } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { caller } from '../caller.ts';
import { findingToJson, isFailing } from '../check/verdict.ts';
import type { OutputOptions } from '../output/bounds.ts';
import { describeFindingCounts, formatEventHint, formatFinding } from '../output/findings.ts';
import { oneLine, printable, styled } from '../output/terminal.ts';

const MAX_NAMES_LENGTH = 2000;
const NOT_RUN = msg('test.not-checked', 'Not checked, because the run did not finish.');

/** One demand's outcome, in each form of the report. */
export interface Gate {
  name: string;
  passed: boolean;
  text: string;
  /** Members to add to the JSON report. */
  json: object;
  junit: JunitCase;
}

/** `session` names the connection, unless it is the first. */
export type RunFinding = Finding & { session?: string };

const verdictLine = (passed: boolean, name: string, detail: string) =>
  `${passed ? styled(t('pass'), 'green') : styled(t('FAIL'), 'red')}  ${name}  ${detail}`;

/** With no `threshold` it only reports. With no `coverage`, the run did not finish. */
export function coverageGate(coverage: Coverage | undefined, threshold: number | undefined): Gate {
  const { called = [], notCalled = [], percent } = coverage ?? {};
  const passed = !!coverage && reachesCoverage(coverage, threshold ?? 0);
  const needed = msg('test.coverage-needed', 'At least {threshold}% must be called.', { threshold: String(threshold) });
  const measured = coverage ? describeCoverage(coverage) : NOT_RUN;
  const summary = threshold === undefined ? measured : sentences(measured, needed);
  const names = clip(notCalled.map(oneLine).join(', '), MAX_NAMES_LENGTH);
  const missing = names ? msg('test.never-called', 'Never called: {names}', { names }) : undefined;
  const error = percent === undefined ? translateForReport(coverage ? COVERAGE_UNKNOWN : NOT_RUN) : undefined;
  const failure =
    passed || error
      ? undefined
      : { summary: translateForReport(summary), details: missing ? translateForReport(missing) : '' };
  const text = verdictLine(passed, t('coverage'), translate(summary));
  return {
    name: t('coverage'),
    passed,
    text: missing ? `${text}\n      ${printable(translate(missing))}` : text,
    json: { coverage: { passed, percent: percent ?? null, threshold, called, notCalled, reason: error } },
    junit: {
      name: 'coverage',
      error,
      failure,
      output: [translateForReport(summary), missing && translateForReport(missing)].filter(Boolean).join('\n'),
    },
  };
}

export interface CheckedRun {
  findings: RunFinding[];
  /** Why a part was not checked. A lack of findings then means nothing. */
  unfinished?: Translatable;
}

export function findingsGate(run: CheckedRun | undefined, failOn: Severity, options: OutputOptions): Gate {
  const unfinished = run ? run.unfinished : NOT_RUN;
  const findings = run?.findings.filter(({ muted }) => !muted) ?? [];
  const failing = findings.filter((finding) => isFailing(finding, failOn));
  const passed = failing.length === 0 && !unfinished;
  const toJson = (finding: RunFinding) => ({ ...findingToJson(finding), session: finding.session });

  const shown = findings.filter((finding) => finding.severity !== 'hint' || failing.includes(finding));
  const format = (finding: RunFinding) =>
    formatFinding(finding, caller().stdout, true) +
    (finding.session
      ? `\n  ${printable(t('On the connection “{name}”.', { name: finding.session }))}`
      : formatEventHint(finding, options, caller().stdout));
  const counts = describeFindingCounts(shown);
  const muted = (run?.findings.length ?? 0) - findings.length;
  const summary = muted > 0 ? t('{counts} ({muted} muted).', { counts, muted }) : t('{summary}.', { summary: counts });
  const detail = unfinished ? printable(translate(unfinished)) : summary;

  const details = failing
    .map(toJson)
    .map(
      ({ severity, rule, message, fix }) =>
        `${severity} ${rule}: ${message}\n  ${translateForReport(msg('junit.fix', 'Fix: {fix}', { fix }))}`,
    );
  const rules = [...new Set(failing.map(({ rule }) => rule))].join(', ');
  return {
    name: t('findings'),
    passed,
    text: [
      verdictLine(passed, t('findings'), detail),
      ...shown.map((each) => format(each).replace(/^/gm, '      ')),
    ].join('\n'),
    json: {
      findings: findings.map(toJson),
      failOn: { severity: failOn, passed, reason: unfinished && translateForReport(unfinished) },
    },
    junit: rules
      ? {
          name: 'findings',
          failure: {
            summary: translateForReport(msg('junit.findings', 'Findings: {rules}', { rules })),
            details: details.join('\n'),
          },
        }
      : { name: 'findings', error: unfinished && translateForReport(unfinished) },
  };
}
