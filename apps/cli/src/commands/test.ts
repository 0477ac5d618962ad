import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { CallResult } from '@mcp-inspect/calls/expect';
import { CallsFileError, FILE_NAME, parseCallsFile, type SavedCall } from '@mcp-inspect/calls/file';
import { junitReport } from '@mcp-inspect/calls/junit';
import { readCallsText } from '@mcp-inspect/calls/node/calls-file';
import { environmentOf, findBadReference } from '@mcp-inspect/calls/node/run-saved';
import { msg } from '@mcp-inspect/i18n/translatable';
import { translate } from '@mcp-inspect/i18n/translate';
import { testCalls } from '@mcp-inspect/inspector/commands/test-operations';
import { perform } from '@mcp-inspect/inspector/operations/operation';
import type { DefineCommand } from '../command-table.ts';
import { CommandError, EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { requireTarget } from '../options/target.ts';
import { print, printJson } from '../output/terminal.ts';
import { formatCallResult, formatTestSummary, testReport } from '../output/test-results.ts';

type Options = HeadlessOptions & { junit?: string };

function readCalls(path: string): SavedCall[] {
  try {
    const text = readCallsText(path);
    const calls = text?.trim() ? parseCallsFile(text, path).calls : [];
    if (calls.length > 0) return calls;
    throw new CommandError(
      `${path} ${text === undefined ? 'does not exist' : 'holds no calls'}. Save some in the page first.`,
    );
  } catch (error) {
    throw error instanceof CallsFileError ? new CommandError(error.message) : error;
  }
}

function writeReport(path: string, xml: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, xml);
  } catch (error) {
    throw new CommandError(`Cannot write ${path}: ${(error as Error).message}`);
  }
}

async function test(path: string, words: string[], options: Options): Promise<void> {
  const calls = readCalls(path);
  if (options.junit && resolve(options.junit) === resolve(path))
    throw new CommandError(`--junit would overwrite ${path}. Name another file.`);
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
  // Written first too: an unwritable path shows before any call is sent, and no green report of an earlier run stays.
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
  addHeadlessOptions(command.option('--junit <file>', 'also write the results as JUnit XML'))
    .argument('[file]', 'the saved calls', FILE_NAME)
    .action((path: string, options: Options) => test(path, target, options));
