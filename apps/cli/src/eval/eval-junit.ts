import { type JunitCase, junitSuite } from '@mcp-inspect/calls';
import { msg, sentences } from '@mcp-inspect/i18n';
import { translateForReport } from '@mcp-inspect/i18n/translate';
import { type CaseReport, countReasons, type EvalReport } from '@mcp-inspect/model';

export function outcomeOf(each: CaseReport, { stoppedBy }: EvalReport): Pick<JunitCase, 'error' | 'failure'> {
  const { status, passed, failed, threshold, problem, results } = each;
  if (status === 'passed') return {};
  if (status !== 'failed') {
    const cause = problem ?? stoppedBy?.cause ?? results.find(({ error }) => error)?.error?.cause;
    return { error: translateForReport(sentences(msg('junit.unfinished', 'Not run to its end.'), cause)) };
  }
  const summary = translateForReport(
    msg('junit.below-threshold', '{passed} of {judged} runs passed. The threshold is {threshold}.', {
      passed,
      judged: passed + failed,
      threshold,
    }),
  );
  const details = countReasons(results).map(
    ({ count, code, text }) => `${count} x ${code}: ${translateForReport(text)}`,
  );
  return { failure: { summary, details: details.join('\n') } };
}

/** Leaves out the runs with reworded descriptions, since they do not test the server as it is. */
export function evalJunit(suite: string, report: EvalReport): string {
  const hasSeveral = new Set(report.columns.map(({ model }) => model)).size > 1;
  const cases = report.cases
    .filter(({ reworded }) => !reworded)
    .map((each) => ({
      name: hasSeveral ? `${each.name} [${each.model}]` : each.name,
      durationMs: each.results.reduce((total, { ms }) => total + ms, 0),
      ...outcomeOf(each, report),
    }));
  return junitSuite(suite, cases);
}
