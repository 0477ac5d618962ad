import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';

export interface Violation {
  path: JsonPath;
  message: Translatable;
  /** Why the check itself failed. Nothing is then known about the value. */
  unchecked?: Translatable;
}

export const missingField = (path: JsonPath): Violation => ({
  path,
  message: msg('schema.required', 'This field is required.'),
});

/** `reason` is a whole sentence. */
export const unchecked = (reason: Translatable): Violation[] => [
  { path: [], message: msg('schema.not-checked', 'Not checked: {reason}', { reason }), unchecked: reason },
];

const LIMIT_SECONDS = 2;
const CHARACTERS_PER_MS = 500;

/** The CPU time allowed for validating a text of this length. Elapsed time would depend on the machine's load. */
export const timeLimitMs = (characters: number): number => LIMIT_SECONDS * 1000 + characters / CHARACTERS_PER_MS;

export const TOO_SLOW = msg(
  'schema.too-slow',
  'The check took more than {seconds} s of processor time. A slow regular expression in a `pattern` is the usual cause.',
  { seconds: LIMIT_SECONDS },
);

/** By default `format` is only an annotation, so many validators accept a value that does not match it. */
export const isFormatViolation = ({ message }: Violation): boolean => message.code === 'schema.format';

/** A property or an item that the schema forbids, whatever its value. */
export const isNotAllowed = ({ message }: Violation): boolean => message.code === 'schema.not-allowed';

/** Whether every validator would report the violation. They disagree on `format` and on a fractional `multipleOf`. */
export function isDefinite(violation: Violation): boolean {
  const { code, params } = violation.message;
  const dependsOnRounding = code === 'schema.multiple-of' && !Number.isInteger(Number(params?.factor));
  return !violation.unchecked && !isFormatViolation(violation) && !dependsOnRounding;
}
