import { verbatim } from '@mcp-inspect/i18n/translatable';
import type { Rule } from '../rule.ts';

/** The engine reports it, so that silence never passes for a clean result. */
export const notChecked: Rule = {
  id: 'not-checked',
  severity: 'hint',
  summary: 'A check was given up: a schema took too long, messages came too fast, or a rule failed.',
  source: { title: verbatim('mcp-inspect') },
};
