// Everything in a report that is derived from the results of its runs.
import type { Translatable } from '@mcp-inspect/i18n';
import { isObject } from '@mcp-inspect/json';
import type { CaseReport, Column, Confusion, EvalPlan, EvalReport, Reason, RunResult, Tally } from './eval-types.ts';
import { compare, sum, wilson } from './statistics.ts';

export const REPORT_VERSION = 1;

/** What a comparison needs of an earlier report's case. */
export type BaselineCase = Pick<CaseReport, 'name' | 'passed' | 'failed'> &
  Partial<Pick<CaseReport, 'model' | 'reworded' | 'digest'>>;

export function tally(results: RunResult[]): Tally {
  const count = (status: RunResult['status']) => sum(results, (result) => Number(result.status === status));
  const [passed, failed] = [count('passed'), count('failed')];
  return { runs: results.length, passed, failed, errors: count('error'), interval: wilson(passed, passed + failed) };
}

function statusOf({ runs, planned, passed, failed, threshold, problem }: CaseReport, isRunning: boolean) {
  if (runs < planned && isRunning && !problem) return 'running';
  if (runs < planned || passed + failed === 0) return 'incomplete';
  return passed / (passed + failed) >= threshold ? 'passed' : 'failed';
}

export const isInColumn = (one: Column, other: Column): boolean =>
  one.model === other.model && one.reworded === other.reworded;

function choicesOf(expected: string[], { calls, reasons }: RunResult): [string | null, string | null][] {
  if (expected.length === 0)
    return calls.length === 0 && reasons.some(({ code }) => code !== 'answer') ? [] : [[null, calls[0]?.tool ?? null]];
  return [...new Set(expected)].flatMap((tool): [string, string | null][] => {
    if (calls.some((call) => call.tool === tool)) return [[tool, tool]];
    const reason = reasons.find((each) => each.expected === tool);
    return reason ? [[tool, reason.called ?? null]] : [];
  });
}

/** The most frequent first. */
function confusionsOf(cases: CaseReport[]): Confusion[] {
  const found = new Map<string, Confusion>();
  for (const { name, expected: tools, results } of cases) {
    const choices = results.flatMap((result) => (tools && result.status !== 'error' ? choicesOf(tools, result) : []));
    for (const [expected, called] of choices) {
      const key = JSON.stringify([expected, called]);
      const confusion = found.get(key) ?? { expected, called, count: 0, cases: [] };
      found.set(key, confusion);
      confusion.count++;
      if (confusion.cases.at(-1) !== name) confusion.cases.push(name);
    }
  }
  return [...found.values()].sort((one, other) => other.count - one.count);
}

/** The different reasons of some runs, the most frequent first, each with the first run that had it. */
export function countReasons(results: RunResult[]): (Reason & { count: number; chat: number })[] {
  const found = new Map<string, Reason & { count: number; chat: number }>();
  for (const { reasons, chat } of results)
    for (const reason of reasons) {
      const key = JSON.stringify([reason.text.code, reason.text.params]);
      const counted = found.get(key) ?? { ...reason, count: 0, chat };
      found.set(key, counted);
      counted.count++;
    }
  return [...found.values()].sort((one, other) => other.count - one.count);
}

const countsOf = ({ passed, failed }: BaselineCase) => ({ passed, judged: passed + failed });

/** Finds a case's counterpart: that of the same model, or of the only model, with the server's own descriptions. */
function counterpartFinder(earlier: BaselineCase[]) {
  const originals = earlier.filter(({ reworded }) => !reworded);
  const hasOneModel = new Set(originals.map(({ model }) => model)).size === 1;
  const keyOf = ({ name, model }: BaselineCase) => JSON.stringify([name, hasOneModel || model]);
  const byKey = new Map(originals.map((each) => [keyOf(each), each]));
  return (now: CaseReport) => {
    const before = byKey.get(keyOf(now));
    return before && (before.digest ?? now.digest) === now.digest ? before : undefined;
  };
}

/** Compares each case and column with its counterpart in `earlier`, and stores that under `key`. */
function withComparisons(report: EvalReport, key: 'baseline' | 'original', earlier: BaselineCase[]): EvalReport {
  const find = counterpartFinder(earlier);
  const comparisonOf = (column: Column, cases: CaseReport[]) => {
    if (key === 'original' && !column.reworded) return undefined;
    const pairs = cases.flatMap((now) => {
      const before = find(now);
      return before ? { before: countsOf(before), after: countsOf(now) } : [];
    });
    return pairs.length > 0 ? compare(pairs) : undefined;
  };
  return {
    ...report,
    columns: report.columns.map((column) => ({ ...column, [key]: comparisonOf(column, casesOf(report, column)) })),
    cases: report.cases.map((each) => ({ ...each, [key]: comparisonOf(each, [each]) })),
  };
}

const casesOf = ({ cases }: EvalReport, column: Column) => cases.filter((each) => isInColumn(each, column));

export const withBaseline = (report: EvalReport, baseline: BaselineCase[]): EvalReport =>
  withComparisons(report, 'baseline', baseline);

/** Brings the counts, statuses, confusions and comparisons up to date with the results. */
export function summarize(report: EvalReport): EvalReport {
  const cases = report.cases.map((each): CaseReport => {
    const counted = { ...each, ...tally(each.results) };
    return { ...counted, status: statusOf(counted, report.state === 'running') };
  });
  const columns = report.columns.map(({ model, reworded }) => {
    const own = cases.filter((each) => isInColumn(each, { model, reworded }));
    return { model, reworded, ...tally(own.flatMap(({ results }) => results)), confusions: confusionsOf(own) };
  });
  const progress = { done: sum(cases, ({ runs }) => runs), planned: sum(cases, ({ planned }) => planned) };
  return withComparisons({ ...report, progress, columns, cases }, 'original', cases);
}

/** The report as `eval --json` prints it: each message is its text, in English unless `toText` translates it. */
export const reportJson = (report: EvalReport | EvalPlan, toText = (text: Translatable) => text.english): string =>
  JSON.stringify(report, (_, value) =>
    isObject(value) && typeof value.english === 'string' ? toText(value as unknown as Translatable) : value,
  );
