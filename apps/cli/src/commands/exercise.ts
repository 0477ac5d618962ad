import { DEFAULT_CASES, MAX_CASES, MAX_SEED, wasAllRefused } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import type { ServerSession } from '@mcp-inspect/inspector';
import { exerciseTools, perform } from '@mcp-inspect/inspector';
import type { Failure } from '@mcp-inspect/protocol';
import { InvalidArgumentError, Option } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { CommandError, EXIT, exitCodeOfCall } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { requireJsonObject } from '../options/input.ts';
import { annotateCase } from '../output/exercise-annotations.ts';
import { type ExercisedCase, exerciseReport, formatCase, formatExerciseSummary } from '../output/exercise-results.ts';
import { print, printJson, printStderr, showStatus, styled } from '../output/terminal.ts';

type Options = HeadlessOptions & { seed: number; cases: number; args?: string; failOn?: 'exception' };

const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(t('Give a whole number from {least} to {most}.', { least, most }));
};

async function exercise(
  session: ServerSession,
  tools: string[],
  options: Options,
  baseArgs: string | undefined,
): Promise<number> {
  const { seed, cases: most } = options;
  const done: ExercisedCase[] = [];
  let lastFailure: Failure | undefined;
  for await (const step of perform(exerciseTools, session, { tools, seed, most, usual: baseArgs })) {
    const { tool, fault, exception } = step.exercised;
    done.push({ ...step.exercised, fault: fault || (options.failOn === 'exception' && exception !== undefined) });
    lastFailure = step.failure;
    showStatus(t('{tool}: {done} of {total}', { tool, done: step.done, total: step.total }));
    if (step.done < step.total) continue;
    const rows = done.slice(-step.total);
    // Print all rows at once, so that the server's stderr does not come between them.
    if (!options.json) print([`\n${styled(tool, 'bold')}`, ...rows.map(formatCase)].join('\n'));
    for (const row of rows) annotateCase(row);
    if (wasAllRefused(rows))
      printStderr(t('{tool} refused every case. Give it arguments that work with --args.', { tool }), 'yellow');
  }
  if (options.json) printJson(exerciseReport(seed, done));
  else print(formatExerciseSummary(seed, done));
  if (done.some(({ fault }) => fault)) return EXIT.fault;
  // A run with cases that could not be judged has not passed.
  if (!done.some(({ verdict }) => verdict === 'not-judged')) return EXIT.ok;
  return lastFailure ? exitCodeOfCall(lastFailure) : EXIT.fault;
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(
    command
      .option('--seed <number>', t('another seed gives other cases'), wholeNumber(0, MAX_SEED), DEFAULT_CASES.seed)
      .option('--cases <number>', t('the most cases for each tool'), wholeNumber(1, MAX_CASES), DEFAULT_CASES.most)
      .option('--args <JSON|@FILE>', t("the arguments that the cases start from, in place of the schema's example"))
      .addOption(
        new Option('--fail-on <what>', t('also exit with 6 at an unhandled exception on valid arguments')).choices([
          'exception',
        ]),
      ),
  )
    .argument('<tool...>', t('the tools to call; the calls are real, with all their side effects'))
    .action(async (toolNames: string[], options: Options) => {
      const tools = [...new Set(toolNames)];
      if (options.args && tools.length > 1)
        throw new CommandError(t('--args holds the arguments of one tool. Name only one.'));
      const baseArgs = options.args && requireJsonObject('--args', options.args);
      await runHeadless(target, options, (session) => exercise(session, tools, options, baseArgs));
    });
