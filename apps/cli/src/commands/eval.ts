import { resolve } from 'node:path';
import { junitSuite, NOT_RUN } from '@mcp-inspect/calls';
import { t, translate, translateForReport } from '@mcp-inspect/i18n/translate';
import { serverOfEval } from '@mcp-inspect/inspector';
import { type EvalReport, reportJson, withBaseline } from '@mcp-inspect/model';
import { EvalRun } from '@mcp-inspect/model/node';
import type { DefineCommand } from '../command-table.ts';
import { annotateEval } from '../eval/eval-annotations.ts';
import { evalJunit } from '../eval/eval-junit.ts';
import { addEvalOptions, type EvalFlags, readEvalInput } from '../eval/eval-options.ts';
import { describeFailures, formatPlan, formatReport } from '../eval/eval-output.ts';
import { EXIT } from '../exit.ts';
import { runHeadless } from '../headless/headless.ts';
import { listToolsForModel } from '../headless/model-tools.ts';
import { commandModels, requireModelChoices } from '../options/model.ts';
import { annotate } from '../output/annotations.ts';
import { writeReport } from '../output/report-file.ts';
import { oneLine, print, printable, printJson, printStderr, showStatus } from '../output/terminal.ts';

/** Only the server's own descriptions decide. A rewording is an experiment. */
function exitCodeOf({ cases, progress }: EvalReport): number {
  const own = cases.filter(({ reworded }) => !reworded);
  if (progress.planned > 0 && own.every(({ passed, failed }) => passed + failed === 0)) return EXIT.connection;
  if (own.some(({ status, planned }) => status === 'failed' || planned === 0)) return EXIT.fault;
  return own.every(({ status }) => status === 'passed') ? EXIT.ok : EXIT.connection;
}

async function evaluate(file: string | undefined, target: string[], flags: EvalFlags): Promise<void> {
  const { path, baseline, settings } = readEvalInput(file, flags);
  const store = commandModels(flags);
  const models = requireModelChoices(flags).map((choice) => store.open(choice));
  const junit = flags.dryRun ? undefined : flags.junit;
  // Write the report before the run too. This finds an unwritable path early, and replaces an older passing report.
  const notRun = settings.cases.map(({ name }) => ({ name, error: translateForReport(NOT_RUN) }));
  if (junit) writeReport(junit, junitSuite(path, notRun));

  await runHeadless(target, flags, async (session) => {
    const failureCode = await listToolsForModel(session);
    if (failureCode !== undefined) return failureCode;
    const run: EvalRun = new EvalRun({
      ...settings,
      models,
      server: serverOfEval(session),
      trace: flags.trace && resolve(flags.trace),
      onProgress: (done) => showStatus(t('{done} of {runs} runs done. Ctrl-C stops.', { done, runs: run.plan.runs })),
    });
    const { plan } = run;
    for (const { name, text, isFatal } of plan.warnings) {
      const line = settings.cases.find((each) => each.name === name)?.line;
      const warning = `${line ? `${path}:${line}: ` : ''}“${name}”: ${translate(text)}`;
      printStderr(oneLine(warning), isFatal ? 'red' : 'yellow');
      // A run reports the cases that could not start by itself.
      if (flags.dryRun || !isFatal)
        annotate({
          level: isFatal ? 'error' : 'warning',
          title: `mcp-inspect eval: ${name}`,
          message: translate(text),
          file: path,
          line,
        });
    }
    if (flags.dryRun) {
      if (flags.json) printJson(reportJson(plan, translateForReport));
      else print(printable(formatPlan(plan)));
      return plan.warnings.some(({ isFatal }) => isFatal) ? EXIT.fault : EXIT.ok;
    }
    printStderr(formatPlan(plan), 'dim');
    const reported = run.run().then((own) => {
      const report = baseline ? withBaseline(own, baseline) : own;
      if (flags.json) printJson(reportJson(report, translateForReport));
      else print(formatReport(report, baseline !== undefined));
      for (const line of describeFailures(report)) printStderr(line, 'red');
      annotateEval(report, path, settings.cases);
      if (junit) writeReport(junit, evalJunit(path, report));
      return exitCodeOf(report);
    });
    // Ctrl-C still gives the report of the runs that were paid for.
    session.endBeforeClose(() => run.stop(), reported);
    return reported;
  });
}

export const define: DefineCommand = (command, target) =>
  addEvalOptions(command)
    .argument('[file]', t('the cases (default: mcp-inspect.json)'))
    .action((file: string | undefined, flags: EvalFlags) => evaluate(file, target, flags));
