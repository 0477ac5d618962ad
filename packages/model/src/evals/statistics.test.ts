import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, newcombe, wilson } from './statistics.ts';

const rounded = (interval) => interval.map((bound) => Number(bound.toFixed(4)));
const pair = (passed, judged, passedAfter, judgedAfter) => ({
  before: { passed, judged },
  after: { passed: passedAfter, judged: judgedAfter },
});

// The examples of Newcombe, Statistics in Medicine 17 (1998): 857 (method 3) and 873 (method 10).
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
  [29, 29, 0.883, 1],
  [0, 0, 0, 1],
])("Wilson's interval for %i of %i", (passed, judged, ...interval) => {
  expect(rounded(wilson(passed, judged))).toEqual(interval);
});

test.each([
  [56, 70, 48, 80, 0.0524, 0.3339],
  [9, 10, 3, 10, 0.1705, 0.809],
  [6, 7, 2, 7, 0.0582, 0.8062],
  [5, 56, 0, 29, -0.0381, 0.1926],
  [0, 10, 0, 20, -0.1611, 0.2775],
  [10, 10, 0, 20, 0.6791, 1],
])("Newcombe's interval for %i of %i against %i of %i", (passed, judged, passedBefore, judgedBefore, ...interval) => {
  const counts = pair(passedBefore, judgedBefore, passed, judged);
  expect(rounded(newcombe(counts.before, counts.after))).toEqual(interval);
  expect(rounded(compare([counts]).interval)).toEqual(interval);
});

test.each([
  [0, 5, 5, 5, 'better'],
  [5, 5, 1, 5, 'worse'],
  [0, 2, 2, 2, 'too-few-runs'],
  [0, 3, 3, 3, 'better'],
  [3, 5, 5, 5, 'too-few-runs'],
  [15, 15, 15, 15, 'too-few-runs'],
  [16, 16, 16, 16, 'no-difference'],
  [5, 5, 0, 0, 'too-few-runs'],
])('from %i of %i to %i of %i is %s', (passed, judged, passedAfter, judgedAfter, verdict) => {
  expect(compare([pair(passed, judged, passedAfter, judgedAfter)]).verdict).toBe(verdict);
});

test('cases with equal runs add up, and more runs of an easy case are no improvement', () => {
  expect(rounded(compare([pair(1, 5, 5, 5), pair(2, 5, 4, 5)]).interval)).toEqual([0.1705, 0.809]);
  expect(compare([pair(5, 5, 100, 100), pair(0, 20, 0, 5)]).verdict).toBe('too-few-runs');
});

test('an interval holds the observed difference, and swapping the sides mirrors it', () => {
  const counts = fc.tuple(fc.nat(100), fc.nat(100)).map(([passed, more]) => ({ passed, judged: passed + more || 1 }));
  const property = fc.property(counts, counts, (before, after) => {
    const [low, high] = newcombe(before, after);
    const difference = after.passed / after.judged - before.passed / before.judged;
    expect(low >= -1 && low <= difference && difference <= high && high <= 1).toBe(true);
    expect(newcombe(after, before)[0]).toBeCloseTo(-high, 10);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
