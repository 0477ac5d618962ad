import type { CallResult, Coverage } from '@mcp-inspect/calls';
import { CallsFileError, FILE_NAME, junitReport, parseCallsFile, type SavedCall } from '@mcp-inspect/calls';
import { environmentOf, findBadReference, readCallsText } from '@mcp-inspect/calls/node';
import type { Severity } from '@mcp-inspect/checks/browser';
import { errorText, msg } from '@mcp-inspect/i18n';
import { t, translate, translateForReport } from '@mcp-inspect/i18n/translate';
import { perform, reviewRun, type ServerSession, testCalls } from '@mcp-inspect/inspector';
import { InvalidArgumentError, Option } from 'commander';
import { absolutePath, caller, callerPath } from '../caller.ts';
import type { DefineCommand } from '../command-table.ts';
import { CommandError, EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { printSideFindings } from '../headless/side-findings.ts';
import { addEqualsOption } from '../options/equals-option.ts';
import { requireTarget } from '../options/target.ts';
import { writeReport } from '../output/report-file.ts';
import { print, printJson, printSoon } from '../output/terminal.ts';
import { formatCallResult, formatTestSummary, testReport } from '../output/test-results.ts';
import { type CheckedRun, coverageGate, findingsGate } from '../test/gates.ts';
import { openOtherConnection } from '../test/other-connections.ts';
import { annotateCall, annotateGate } from '../test/test-annotations.ts';

type Options = HeadlessOptions & { junit?: string; failOn?: Severity; coverage?: { threshold?: number } };

function parseCoverage(text: string | undefined): Options['coverage'] {
  if (text === undefined) return {};
  const threshold = Number(/^(\d+(?:\.\d+)?)%?$/.exec(text)?.[1]);
  if (threshold <= 100) return { threshold };
  throw new InvalidArgumentError(t('Give a percentage from 0 to 100, as in --coverage=80.'));
}

/** Closes the connections first, so that the server's output during shutdown is also checked. */
async function findingsOf(first: ServerSession, others: Map<string, ServerSession>) {
  const all = [[undefined, first] as const, ...others];
  await Promise.all(
    all.map(([, { client, findings }]) =>
      client
        .cancelTasks()
        .then(() => client.close())
        .then(() => findings.settled()),
    ),
  );
  const findings = all.flatMap(([session, each]) => each.findings.list().map((finding) => ({ ...finding, session })));
  // Each connection lists the same tools, and would repeat the findings about them.
  const identity = ({ rule, message }: (typeof findings)[number]) => `${rule} ${message.english}`;
  const onFirst = new Set(findings.filter(({ session }) => !session).map(identity));
  return findings.filter((finding) => !finding.session || !onFirst.has(identity(finding)));
}

function readCalls(path: string): SavedCall[] {
  try {
    const text = readCallsText(callerPath(path));
    const calls = text?.trim() ? parseCallsFile(text, path).calls : [];
    if (calls.length > 0) return calls;
    throw new CommandError(
      text === undefined
        ? t('{path} does not exist. Save some calls first, in the page or with call --save NAME.', { path })
        : t('{path} holds no calls. Save some first, in the page or with call --save NAME.', { path }),
    );
  } catch (error) {
    throw error instanceof CallsFileError ? new CommandError(translate(errorText(error))) : error;
  }
}

async function test(path: string, words: string[], options: Options): Promise<void> {
  const calls = readCalls(path);
  if (options.junit && absolutePath(options.junit) === absolutePath(path))
    throw new CommandError(t('--junit would overwrite {path}. Name another file.', { path }));
  const target = await requireTarget(words, options);
  const values = environmentOf(target, caller());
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
  const { failOn } = options;
  const others = new Map<string, ServerSession>();
  let [coverage, checked]: [Coverage?, CheckedRun?] = [];
  const gates = () => [
    ...(failOn ? [findingsGate(checked, failOn, options)] : []),
    ...(options.coverage ? [coverageGate(coverage, options.coverage.threshold)] : []),
  ];
  const junit = () =>
    junitReport(
      path,
      results,
      gates().map((gate) => gate.junit),
      translateForReport,
    );
  const writeJunit = () => options.junit && writeReport(options.junit, junit());
  // Write the report before the run too. This finds an unwritable path early, and replaces an older passing report.
  writeJunit();
  try {
    await runHeadless(target, { ...options, checks: failOn && 'all' }, async (session) => {
      const openOther = (name: string) => {
        const other = openOtherConnection(session, name, options);
        others.set(name, other);
        return other;
      };
      let at = 0;
      for await (const result of perform(testCalls, session, { calls, values, openOther })) {
        if (!options.json) printSoon(formatCallResult(result, `${path}:${calls[at]?.line}`));
        annotateCall(result, path, calls[at]?.line);
        results[at++] = result;
      }
      if (failOn || options.coverage) {
        const called = results.flatMap(({ tool }) => tool ?? []);
        const review = await perform(reviewRun, session, { called, allLists: !!failOn });
        coverage = review.coverage;
        if (failOn) checked = { findings: await findingsOf(session, others), unfinished: review.unfinished };
      }
      for (const gate of gates()) annotateGate(gate, path);
      const failedGates = gates().flatMap(({ name, passed }) => (passed ? [] : name));
      if (!options.json)
        print([...gates().map(({ text }) => text), formatTestSummary(results, failedGates)].join('\n'));
      return failedGates.length === 0 && results.every(({ status }) => status === 'passed') ? EXIT.ok : EXIT.fault;
    });
  } finally {
    if (!failOn) for (const other of others.values()) printSideFindings(other.findings);
    if (options.json)
      printJson(
        testReport(
          results,
          gates().map(({ json }) => json),
        ),
      );
    writeJunit();
  }
}

export const define: DefineCommand = (command, target) => {
  command.option('--junit <file>', t('also write the results as JUnit XML'));
  command.addOption(
    new Option('--fail-on <severity>', t('also exit with 6 at a finding this bad')).choices(['error', 'warning']),
  );
  const about = t('name the tools that were never called; exit with 6 if less than PERCENT were called');
  addEqualsOption(command, '--coverage[=PERCENT]', about, parseCoverage, /^[\d.]+%?$/);
  return addHeadlessOptions(command)
    .argument('[file]', t('the saved calls'), FILE_NAME)
    .action((path: string, options: Options) => test(path, target, options));
};
