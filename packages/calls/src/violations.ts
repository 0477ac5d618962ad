import { msg, type Translatable } from '@mcp-inspect/i18n/translatable';
import { formatPath } from '@mcp-inspect/json/path';
import type { Violation } from '@mcp-inspect/schema/violation';

export const describeViolation = ({ path, message }: Violation, root: string): Translatable =>
  msg('calls.violation', '{path}: {message}', { path: formatPath([root, ...path]), message });
