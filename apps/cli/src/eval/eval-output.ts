import { sentences } from '@mcp-inspect/i18n';
import { joinPhrases, sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import {
  type CaseReport,
  type Column,
  type ColumnReport,
  type Comparison,
  countReasons,
  type EvalPlan,
  type EvalReport,
  type Tally,
} from '@mcp-inspect/model';
import { oneLine, printable, styled } from '../output/terminal.ts';

const MAX_REASONS = 3;
const MAX_CONFUSIONS = 5;
const INDENT = '      ';

const marks = () =>
  ({
    passed: [t('pass'), 'green'],
    failed: [t('FAIL'), 'red'],
    incomplete: ['----', 'yellow'],
    running: ['----', 'yellow'],
  }) as const;

const verdictLabels = () => ({
  better: t('better'),
  worse: t('worse'),
  'no-difference': t('no clear difference'),
  'too-few-runs': t('too few runs to tell'),
});

const percent = (fraction: number) => Math.round(fraction * 100);
const signed = (fraction: number) => `${percent(fraction) > 0 ? '+' : ''}${percent(fraction)}`;
const detail = (text: string) => INDENT + printable(oneLine(text));
const labelOf = ({ model, reworded }: Column) => (reworded ? t('{model}, reworded', { model }) : model);

export const formatPlan = ({ runs, requests: { min, max } }: EvalPlan): string =>
  min === max
    ? t('{runs, plural, one {# run} other {# runs}}, with one request to a model each. No tool is run.', { runs })
    : t('{runs, plural, one {# run} other {# runs}}, with {min} to {max} requests to a model in all.', {
        runs,
        min,
        max,
      });

function formatTally({ passed, failed, errors, interval: [low, high] }: Tally): string {
  const rate = { passed, judged: passed + failed, low: percent(low), high: percent(high) };
  return joinPhrases([
    rate.judged > 0 ? t('{passed} of {judged} ({low}–{high}%)', rate) : t('no run judged'),
    errors > 0 && t('{errors, plural, one {# provider error} other {# provider errors}}', { errors }),
  ]);
}

function formatComparisons({ baseline, original }: Pick<CaseReport, 'baseline' | 'original'>, hasBaseline: boolean) {
  const partsOf = ({ verdict, before, interval: [low, high] }: Comparison) => ({
    verdict: verdictLabels()[verdict],
    ...before,
    low: signed(low),
    high: signed(high),
  });
  return [
    original && t('Against the original, {passed} of {judged}: {verdict} ({low} to {high} points)', partsOf(original)),
    baseline && t('Against the baseline, {passed} of {judged}: {verdict} ({low} to {high} points)', partsOf(baseline)),
    hasBaseline && !baseline && t('Not compared: the baseline has no such case for this model.'),
  ].flatMap((line) => (line ? detail(line) : []));
}

function formatCase(each: CaseReport, report: EvalReport, hasBaseline: boolean): string[] {
  const [mark, style] = marks()[each.status];
  const notes = [
    formatTally(each),
    each.threshold < 1 && t('needs {share}%', { share: percent(each.threshold) }),
    report.columns.length > 1 && labelOf(each),
    each.draft && t('draft'),
  ].filter(Boolean);
  const reasons = countReasons(each.results);
  const lines = reasons.slice(0, MAX_REASONS).map(({ count, text, chat }) => {
    const where = report.trace ? ` ${t('(event {seq})', { seq: chat })}` : '';
    return detail(`${count}× ${translate(text)}${where}`);
  });
  const more = reasons.length - MAX_REASONS;
  if (more > 0)
    lines.push(detail(t('{more, plural, one {# more reason} other {# more reasons}} in --json.', { more })));
  if (each.planned === 0 && each.problem) lines.push(detail(t('Not run. {reason}', { reason: each.problem })));
  return [
    `${styled(mark, style)}  ${printable(oneLine(each.name))}  ${styled(notes.join('  '), 'dim')}`,
    ...lines,
    ...formatComparisons(each, hasBaseline),
  ];
}

function formatConfusions({ confusions, reworded }: ColumnReport, { tools }: EvalReport): string[] {
  const describe = (name: string) => {
    const tool = tools.find((each) => each.name === name);
    const text = (reworded ? tool?.reworded : undefined) ?? tool?.description ?? t('(no description)');
    return tool ? [`  ${detail(`${name}: ${clip(text, 200)}`)}`] : [];
  };
  return confusions
    .flatMap(({ expected, called, count }) =>
      expected && called && expected !== called ? { expected, called, count } : [],
    )
    .slice(0, MAX_CONFUSIONS)
    .flatMap((each) => [
      detail(t('Chose {called} instead of {expected} {count, plural, one {once} other {# times}}:', each)),
      ...describe(each.expected),
      ...describe(each.called),
    ]);
}

export function formatReport(report: EvalReport, hasBaseline: boolean): string {
  const columns = report.columns.flatMap((column) => [
    `${styled(labelOf(column), 'bold')}  ${formatTally(column)}`,
    ...formatComparisons(column, hasBaseline),
    ...formatConfusions(column, report),
  ]);
  const own = report.cases.filter(({ reworded }) => !reworded);
  const passed = own.filter(({ status }) => status === 'passed').length;
  const summary = t('{passed} of {count, plural, one {# case} other {# cases}} passed.', { passed, count: own.length });
  return [
    ...report.cases.flatMap((each) => formatCase(each, report, hasBaseline)),
    '',
    ...columns,
    '',
    `${styled(summary, passed === own.length ? 'green' : 'red')}${sentenceGap()}${styled(t('Ranges are 95% confidence intervals.'), 'dim')}`,
  ].join('\n');
}

/** Why the eval ended early, and each different failure of a provider. */
export function describeFailures({ stoppedBy, cases, progress }: EvalReport): string[] {
  const failures = [stoppedBy, ...cases.flatMap(({ results }) => results.map(({ error }) => error))];
  const byCode = new Map(failures.flatMap((failure) => (failure ? [[failure.code, failure] as const] : [])));
  return [
    ...[...byCode.values()].map(({ cause, fix }) => translate(sentences(cause, fix))),
    ...(progress.done < progress.planned ? [t('Stopped after {done} of {planned} runs.', progress)] : []),
  ];
}
