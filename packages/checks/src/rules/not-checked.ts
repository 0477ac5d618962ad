import { msg, verbatim } from '@mcp-inspect/i18n';
import type { Rule } from '../rule.ts';

/** RuleRunner reports it, so that a skipped check does not look like a passed one. */
export const notChecked: Rule = {
  id: 'not-checked',
  severity: 'hint',
  summary: msg(
    'check.not-checked.summary',
    'A check did not finish: a schema took too long, messages came too fast, or a rule failed.',
  ),
  source: { title: verbatim('mcp-inspect') },
};
