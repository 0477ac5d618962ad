// The `at` of an expectation: JSON Pointers, each with what must hold for the value there.
import { errorText, msg } from '@mcp-inspect/i18n';
import { type JsonPath, membersOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import type { Mistake } from './file-mistakes.ts';
import { isOneReference, resolveText, type Values } from './references.ts';

export const ASSERTION_KINDS = ['length', 'absent', 'equals', 'pattern'] as const;
export type AssertionKind = (typeof ASSERTION_KINDS)[number];

/** In a pointer, this step stands for every item of a list. */
export const EVERY_ITEM = '*';

/** A captured value in a pattern is matched as it is, whatever signs it holds. */
export const compilePattern = (pattern: string, values: Values): RegExp =>
  new RegExp(
    resolveText(pattern, values, (text) => `(?:${text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`),
    'u',
  );

function findAssertionMistake(pointer: string, assertion: string): Mistake | undefined {
  const mistake = (message: Mistake['message'], ...path: JsonPath) => ({ path: [pointer, ...path], message });
  if (!/^(\/|$)/.test(pointer) || /~(?![01])/.test(pointer))
    return mistake(
      msg(
        'calls-file.not-a-pointer',
        'This is not a JSON Pointer. Write it like /structuredContent/rows/0/id, with ~1 for a / and ~0 for a ~ in a key.',
      ),
    );
  const kinds = membersOf(assertion).map(([kind]) => kind);
  if (kinds.length === 0)
    return mistake(
      msg('calls-file.no-assertion', 'This checks nothing. Add one of {known}.', { known: ASSERTION_KINDS.join(', ') }),
    );
  if (sliceAt(assertion, ['absent']) === 'true' && kinds.length > 1)
    return mistake(
      msg('calls-file.absent-and-more', 'An absent value has nothing to check. Remove "absent", or the rest.'),
    );
  const length = sliceAt(assertion, ['length']);
  if (length && typeOf(length) === 'string' && !isOneReference(stringAt(length, []) ?? ''))
    return mistake(
      msg('calls-file.bad-length', 'A length is a number without quotes, or a captured value such as {example}.', {
        example: `"\${count}"`,
      }),
      'length',
    );
  try {
    compilePattern(stringAt(assertion, ['pattern']) ?? '', new Map());
    return undefined;
  } catch (error) {
    return mistake(
      msg('calls-file.bad-pattern', 'Write the pattern as a JavaScript regular expression. {reason}', {
        reason: errorText(error),
      }),
      'pattern',
    );
  }
}

/** Checks what the file's schema cannot. The mistake's path starts inside `at`. */
export const findAtMistake = (at: string | undefined): Mistake | undefined =>
  membersOf(at)
    .map(([pointer, assertion]) => findAssertionMistake(pointer, assertion))
    .find(Boolean);
