import { resolve } from 'node:path';
import type { CallResult } from '@mcp-inspect/calls';
import { CallsFileError, FILE_NAME, junitReport, parseCallsFile, type SavedCall } from '@mcp-inspect/calls';
import { environmentOf, findBadReference, readCallsText } from '@mcp-inspect/calls/node';
import { errorText, msg } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { perform, testCalls } from '@mcp-inspect/inspector';
import type { DefineCommand } from '../command-table.ts';
import { CommandError, EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { requireTarget } from '../options/target.ts';
import { writeReport } from '../output/report-file.ts';
import { print, printJson } from '../output/terminal.ts';
import { formatCallResult, formatTestSummary, testReport } from '../output/test-results.ts';

type Options = HeadlessOptions & { junit?: string };

function readCalls(path: string): SavedCall[] {
  try {
    const text = readCallsText(path);
    const calls = text?.trim() ? parseCallsFile(text, path).calls : [];
    if (calls.length > 0) return calls;
    throw new CommandError(
      text === undefined
        ? t('{path} does not exist. Save some calls in the page first.', { path })
        : t('{path} holds no calls. Save some in the page first.', { path }),
    );
  } catch (error) {
    throw error instanceof CallsFileError ? new CommandError(translate(errorText(error))) : error;
  }
}

async function test(path: string, words: string[], options: Options): Promise<void> {
  const calls = readCalls(path);
  if (options.junit && resolve(options.junit) === resolve(path))
    throw new CommandError(t('--junit would overwrite {path}. Name another file.', { path }));
  const target = await requireTarget(words, options);
  const values = environmentOf(target);
  for (const call of calls) {
    const problem = findBadReference(call, calls, values);
    if (problem) throw new CommandError(`${path}:${call.line}: “${call.name}”: ${translate(problem)}`);
  }

  const results = calls.map(
    ({ name }): CallResult => ({
      name,
      status: 'skipped',
      checks: [],
      reason: msg('run.no-connection', 'No connection.'),
    }),
  );
  const writeJunit = () => options.junit && writeReport(options.junit, junitReport(path, results));
  // Write the report before the run too. This finds an unwritable path early, and replaces an older passing report.
  writeJunit();
  try {
    await runHeadless(target, options, async (session) => {
      let at = 0;
      for await (const result of perform(testCalls, session, { calls })) {
        if (!options.json) print(formatCallResult(result, `${path}:${calls[at]?.line}`));
        results[at++] = result;
      }
      if (!options.json) print(formatTestSummary(results));
      return results.every(({ status }) => status === 'passed') ? EXIT.ok : EXIT.fault;
    });
  } finally {
    if (options.json) printJson(testReport(results));
    writeJunit();
  }
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command.option('--junit <file>', t('also write the results as JUnit XML')))
    .argument('[file]', t('the saved calls'), FILE_NAME)
    .action((path: string, options: Options) => test(path, target, options));
