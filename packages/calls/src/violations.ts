import { formatPath } from '@mcp-inspect/json/path';
import type { Violation } from '@mcp-inspect/schema/violation';

export const describeViolation = ({ path, message }: Violation, root: string): string =>
  `${formatPath([root, ...path])}: ${message.english}`;
