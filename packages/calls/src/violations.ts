import { msg, type Translatable } from '@mcp-inspect/i18n';
import { formatPath } from '@mcp-inspect/json';
import type { Violation } from '@mcp-inspect/schema';

export const describeViolation = ({ path, message }: Violation, root: string): Translatable =>
  msg('calls.violation', '{path}: {message}', { path: formatPath([root, ...path]), message });
