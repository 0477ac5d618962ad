import { formatPath } from '@mcp-inspect/json/path';
import type { Violation } from '@mcp-inspect/schema/violation';

export const describeViolation = ({ path, message }: Violation, root: string): string =>
  `${formatPath([root, ...path])}: ${message}`;

/** Formats are only annotations, and validators disagree about multiples of a fraction. */
export const isFirm = ({ message, unchecked }: Violation): boolean =>
  !unchecked && !/^(Is not a valid|Must be a multiple of \d*\.\d)/.test(message);
