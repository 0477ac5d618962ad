import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';

export interface Violation {
  path: JsonPath;
  message: Translatable;
  /** Why the check itself failed. Nothing is then known about the value. */
  unchecked?: Translatable;
}

/** `reason` is a whole sentence. */
export const unchecked = (reason: Translatable): Violation[] => [
  { path: [], message: msg('schema.not-checked', 'Not checked: {reason}', { reason }), unchecked: reason },
];

/** By default `format` is only an annotation, so many validators accept a value that does not match it. */
export const isFormatViolation = ({ message }: Violation): boolean => message.code === 'schema.format';

/** A property or an item that the schema forbids, whatever its value. */
export const isNotAllowed = ({ message }: Violation): boolean => message.code === 'schema.not-allowed';

/** Whether every validator would report it. Because of rounding, they also disagree on multiples of a fraction. */
export function isDefinite(violation: Violation): boolean {
  const { code, params } = violation.message;
  const dependsOnRounding = code === 'schema.multiple-of' && !Number.isInteger(Number(params?.factor));
  return !violation.unchecked && !isFormatViolation(violation) && !dependsOnRounding;
}
