import { runInNewContext } from 'node:vm';
import { msg } from '@mcp-inspect/i18n';
import { unchecked, type Violation } from '@mcp-inspect/schema';
import { validate } from '@mcp-inspect/schema/validate';

const LIMIT_MS = 1000;

/** A schema's regular expression may never finish, and only `vm` can interrupt one. */
export function validateInTime(schema: string, value: string): Violation[] {
  try {
    return runInNewContext('check()', { check: () => validate(schema, value) }, { timeout: LIMIT_MS });
  } catch {
    return unchecked(msg('calls.validation-timeout', 'Validation took too long.'));
  }
}
