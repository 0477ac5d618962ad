import { type CallResult, thrownLines } from '@mcp-inspect/calls';
import { formatDuration } from '@mcp-inspect/i18n';
import { joinPhrases, t, translate, translateForReport } from '@mcp-inspect/i18n/translate';
import { oneLine, printable, styled } from './terminal.ts';
import { padToWidth, widthOf } from './width.ts';

function markOf(status: CallResult['status']): string {
  if (status === 'passed') return styled(t('pass'), 'green');
  return status === 'failed' ? styled(t('FAIL'), 'red') : styled(t('skip'), 'yellow');
}

const hangingIndent = (label: string, text: string) =>
  printable(label + text.replace(/\r?\n/g, `\n${' '.repeat(widthOf(label))}`));

const detailLabel = (label: string) => `        ${padToWidth(label, 8)}  `;

function countStatuses(results: CallResult[]) {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { status } of results) counts[status]++;
  return counts;
}

export function formatCallResult(
  { name, status, checks, reason, durationMs, session, thrown }: CallResult,
  location: string,
): string {
  const notes = [
    session && t('on the connection “{session}”', { session }),
    durationMs !== undefined && formatDuration(durationMs),
    status !== 'passed' && location,
  ].filter(Boolean);
  const heading = `${markOf(status)}  ${printable(oneLine(name))}  ${styled(notes.join('  '), 'dim')}`;
  if (status === 'passed') return heading;
  const failures = checks
    .filter(({ passed }) => !passed)
    .flatMap(({ what, expected, actual }) => [
      hangingIndent('      ', what),
      hangingIndent(detailLabel(t('expected')), translate(expected)),
      hangingIndent(detailLabel(t('actual')), translate(actual)),
    ]);
  if (thrown) failures.push(hangingIndent('      ', thrownLines(thrown).join('\n')));
  return [heading, ...(reason ? [hangingIndent('      ', translate(reason))] : []), ...failures].join('\n');
}

export function formatTestSummary(results: CallResult[], failedGates: string[] = []): string {
  const counts = countStatuses(results);
  const { passed, failed, skipped } = counts;
  const parts = [
    passed > 0 && t('{passed} passed', { passed }),
    failed > 0 && t('{failed} failed', { failed }),
    skipped > 0 && t('{skipped} skipped', { skipped }),
    ...failedGates.map((name) => t('{name} failed', { name })),
  ].filter(Boolean);
  return `\n${styled(joinPhrases(parts), counts.passed === results.length && failedGates.length === 0 ? 'green' : 'red')}`;
}

export function testReport(results: CallResult[], more: object[] = []): string {
  const calls = results.map(({ name, status, durationMs, reason, checks, session }) => ({
    name,
    status,
    session,
    durationMs: durationMs && Number(durationMs.toFixed(1)),
    reason: reason && translateForReport(reason),
    checks: checks.map((check) => ({
      ...check,
      expected: translateForReport(check.expected),
      actual: translateForReport(check.actual),
    })),
  }));
  return JSON.stringify(Object.assign({ ...countStatuses(results), calls }, ...more));
}
