import { type JunitCase, junitSuite } from '@mcp-inspect/calls';
import { type CaseReport, countReasons, type EvalReport } from '@mcp-inspect/model';

export function outcomeOf(each: CaseReport, { stoppedBy }: EvalReport): Pick<JunitCase, 'error' | 'failure'> {
  const { status, passed, failed, threshold, problem, results } = each;
  if (status === 'passed') return {};
  if (status !== 'failed') {
    const cause = problem ?? stoppedBy?.cause ?? results.find(({ error }) => error)?.error?.cause;
    return { error: `Not run to its end. ${cause?.english ?? ''}`.trim() };
  }
  const summary = `${passed} of ${passed + failed} runs passed. The threshold is ${threshold}.`;
  const details = countReasons(results).map(({ count, code, text }) => `${count} x ${code}: ${text.english}`);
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
