import type { Comparison, ComparisonVerdict, Interval } from './eval-types.ts';

/** The normal quantile for 95%. */
const Z = 1.959963984540054;
/** Two rates count as the same once the interval rules out a difference larger than this. */
const SAME_WITHIN = 0.2;
/** With fewer runs the interval is too narrow: a coin would be called better or worse one time in eight at two runs. */
const MIN_RUNS = 3;

/** Wilson's score interval. With no runs, any rate is possible. */
export function wilson(passed: number, judged: number): Interval {
  if (judged === 0) return [0, 1];
  const spread = Z * Math.sqrt((passed * (judged - passed)) / judged + (Z * Z) / 4);
  const bound = (offset: number) => (passed + (Z * Z) / 2 + offset) / (judged + Z * Z);
  return [passed === 0 ? 0 : bound(-spread), passed === judged ? 1 : bound(spread)];
}

export type Counts = Comparison['before'];

/** Newcombe's hybrid score interval (1998, method 10) for the rate after, minus the rate before. */
export function newcombe(before: Counts, after: Counts): Interval {
  if (before.judged === 0 || after.judged === 0) return [-1, 1];
  const [was, now] = [before.passed / before.judged, after.passed / after.judged];
  const [wasLow, wasHigh] = wilson(before.passed, before.judged);
  const [low, high] = wilson(after.passed, after.judged);
  return [now - was - Math.hypot(now - low, wasHigh - was), now - was + Math.hypot(high - now, was - wasLow)];
}

function verdictOf([low, high]: Interval): ComparisonVerdict {
  if (low > 0) return 'better';
  if (high < 0) return 'worse';
  return low >= -SAME_WITHIN && high <= SAME_WITHIN ? 'no-difference' : 'too-few-runs';
}

export const sum = <Item>(items: readonly Item[], value: (item: Item) => number): number =>
  items.reduce((total, item) => total + value(item), 0);

type Pair = Pick<Comparison, 'before' | 'after'>;

/**
 * Compares one or more cases. A case has the same weight on both sides, or more runs of an easy case would look like an
 * improvement. With equal numbers of runs, this is the same as adding them up.
 */
export function compare(pairs: Pair[]): Comparison {
  const weightOf = ({ before, after }: Pair) => Math.min(before.judged, after.judged);
  const usable = pairs.filter((pair) => weightOf(pair) > 0);
  const weights = sum(usable, weightOf);
  const weighted = (side: keyof Pair): Counts => {
    if (weights === 0) return { passed: 0, judged: 0 };
    const rate = sum(usable, (pair) => weightOf(pair) * (pair[side].passed / pair[side].judged)) / weights;
    // Kish's effective sample size.
    const judged = weights ** 2 / sum(usable, (pair) => weightOf(pair) ** 2 / pair[side].judged);
    return { passed: rate * judged, judged };
  };
  const total = (side: keyof Pair): Counts => ({
    passed: sum(pairs, (pair) => pair[side].passed),
    judged: sum(pairs, (pair) => pair[side].judged),
  });
  const interval = newcombe(weighted('before'), weighted('after'));
  const verdict = weights < MIN_RUNS ? 'too-few-runs' : verdictOf(interval);
  return { verdict, before: total('before'), after: total('after'), interval };
}
