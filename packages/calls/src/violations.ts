import { msg, type Translatable } from '@mcp-inspect/i18n';
import { formatPath } from '@mcp-inspect/json';
import type { Violation } from '@mcp-inspect/schema';

export interface OutputProblem {
  message: Translatable;
  /** The check did not finish. The result is not known to be wrong, but it has not passed either. */
  isUnchecked?: boolean;
}

export const describeViolation = ({ path, message }: Violation, root: string): Translatable =>
  msg('calls.violation', '{path}: {message}', { path: formatPath([root, ...path]), message });
