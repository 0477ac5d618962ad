// Checks the `at` of an expectation. It needs Node, which alone can stop a pattern that never finishes.
import { msg, sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { fromPointer, itemsOf, membersOf, stringAt, toPointer, typeOf } from '@mcp-inspect/json';
import { withinCpuTime } from '@mcp-inspect/schema/node';
import { type AssertionKind, compilePattern, EVERY_ITEM } from '../assertions.ts';
import { AS_EXPECTED, type Check, NOT_PRESENT } from '../expect.ts';
import { followPointer, type Place } from '../follow-pointer.ts';
import { firstInequality, isSameScalar } from '../match.ts';
import { asText, resolveReferences, resolveText, type Values } from '../references.ts';
import { unwrapJsonText } from '../reply.ts';

const PATTERN_LIMIT_MS = 1000;

interface Assertion {
  expected: Translatable;
  /** What is there instead, if the place fails. */
  judge(place: Place): Translatable | undefined;
}

const ofValue = (judge: (value: string) => Translatable | undefined) => (place: Place) =>
  place.value === undefined ? place.reason : judge(place.value);

function findWrongLength(expected: string, given: string): Translatable | undefined {
  const value = unwrapJsonText(given);
  const [type, text] = [typeOf(value), stringAt(value, [])];
  if (type !== 'array' && text === undefined)
    return msg('at.no-length', 'Only a list or a text has a length. This is {value}', { value });
  const count = text === undefined ? itemsOf(value).length : [...text].length;
  // A value from the environment is a string.
  const wanted = asText(expected);
  if (/^\d+(\.\d+)?(e[+-]?\d+)?$/i.test(wanted) && isSameScalar(wanted, `${count}`)) return undefined;
  return text === undefined
    ? msg('at.items', '{count, plural, one {# item} other {# items}}', { count })
    : msg('at.characters', 'a text of {count, plural, one {# character} other {# characters}}: {value}', {
        count,
        value,
      });
}

function findUnequal(expected: string, value: string): Translatable | undefined {
  const path = firstInequality(expected, value);
  if (!path) return undefined;
  const actual = unwrapJsonText(value);
  return path.length === 0
    ? verbatim(value)
    : msg('at.differs', 'different at {pointer}: {actual}', { pointer: toPointer(path), actual });
}

function findMismatch(pattern: RegExp, value: string): Translatable | undefined {
  if (typeOf(value) !== 'string' && typeOf(value) !== 'number')
    return msg('at.not-text', 'Only a text or a number can match a pattern. This is {value}', { value });
  return pattern.test(asText(value)) ? undefined : verbatim(value);
}

const ASSERTIONS: Record<AssertionKind, (given: string, values: Values) => Assertion> = {
  length(given, values) {
    const length = resolveReferences(given, values);
    return {
      expected: msg('at.length', 'a length of {length}', { length }),
      judge: ofValue((value) => findWrongLength(length, value)),
    };
  },
  absent(given) {
    if (given === 'false') return { expected: msg('at.present', 'any value'), judge: ofValue(() => undefined) };
    const unchecked = msg('at.absence-unchecked', 'Not checked, because the pointer may be wrong.');
    return {
      expected: NOT_PRESENT,
      judge: ({ value, reason, isAbsent }) =>
        isAbsent ? undefined : reason ? sentences(unchecked, reason) : verbatim(value ?? ''),
    };
  },
  equals(given, values) {
    const expected = resolveReferences(given, values);
    return { expected: verbatim(expected), judge: ofValue((value) => findUnequal(expected, value)) };
  },
  pattern(given, values) {
    const pattern = asText(given);
    const compiled = compilePattern(pattern, values);
    return {
      expected: msg('at.pattern', 'a match of /{pattern}/', { pattern: resolveText(pattern, values) }),
      judge: ofValue((value) => findMismatch(compiled, value)),
    };
  },
};

function findFailure({ judge }: Assertion, places: Place[], isForEvery: boolean): Translatable | undefined {
  const failures = places.flatMap((place) => {
    const actual = judge(place);
    return actual ? { place, actual } : [];
  });
  const [first] = failures;
  if (!first || !isForEvery || (places.length === 1 && first.place.reason)) return first?.actual;
  return msg('at.some-items', '{count} of {total} failed, first {pointer}: {actual}', {
    count: failures.length,
    total: places.length,
    pointer: toPointer(first.place.path),
    actual: first.actual,
  });
}

/** A pattern that runs out of time or of stack has not passed. */
function withinLimits(find: () => Translatable | undefined): Translatable | undefined {
  const unfinished = msg(
    'at.pattern-unfinished',
    'Not checked: the pattern did not finish within its limit of {seconds} s. Make it simpler, with no repeat inside a repeat.',
    { seconds: PATTERN_LIMIT_MS / 1000 },
  );
  try {
    return (withinCpuTime(PATTERN_LIMIT_MS, () => ({ failure: find() })) ?? { failure: unfinished }).failure;
  } catch (error) {
    if (error instanceof RangeError) return unfinished;
    throw error;
  }
}

/** `at` is as written, since a reference is resolved differently in a pointer, a pattern and a value. */
export function checkAt(at: string | undefined, reply: string, values: Values): Check[] {
  return membersOf(at).flatMap(([pointer, assertions]) => {
    const steps = fromPointer(pointer).map((step) => resolveText(step, values));
    const places = followPointer(reply, steps);
    return membersOf(assertions).map(([kind, given]) => {
      const assertion = ASSERTIONS[kind as AssertionKind](given, values);
      const find = () => findFailure(assertion, places, steps.includes(EVERY_ITEM));
      const failure = kind === 'pattern' ? withinLimits(find) : find();
      return { what: pointer || 'at', expected: assertion.expected, actual: failure ?? AS_EXPECTED, passed: !failure };
    });
  });
}
