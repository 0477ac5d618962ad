import type { EvalReport } from '@mcp-inspect/model';
import { annotate } from '../output/annotations.ts';
import { outcomeOf } from './eval-junit.ts';

/** Marks each case that did not pass, at its line. A rewording is an experiment, and is left out. */
export function annotateEval(report: EvalReport, file: string, cases: { name: string; line?: number }[]): void {
  for (const each of report.cases.filter(({ reworded }) => !reworded)) {
    const { error, failure } = outcomeOf(each, report);
    const message = failure ? `${failure.summary}\n${failure.details}` : error;
    const line = cases.find(({ name }) => name === each.name)?.line;
    if (message)
      annotate({ level: 'error', title: `mcp-inspect eval: ${each.name} [${each.model}]`, message, file, line });
  }
}
