import { fromCoded, msg, sentences, verbatim } from '@mcp-inspect/i18n';
import type { Rule } from '../rule.ts';

const LIST_LIMITS = ['list.too-large', 'list.too-many-pages'];

/** RuleRunner also reports this rule, so that a skipped check does not look like a passed one. */
export const notChecked: Rule = {
  id: 'not-checked',
  severity: 'hint',
  summary: msg(
    'check.not-checked.summary',
    'A check did not finish: a list was too long, a schema took too long, messages came too fast, or a rule failed.',
  ),
  source: { title: verbatim('mcp-inspect') },
  watch: ({ report }) => ({
    note({ seq, text, textCoded }) {
      if (textCoded?.code === 'skills.unfinished') {
        const fix = msg(
          'check.not-checked.skills-fix',
          'Open the server on the page, and verify the rest on the Skills tab. If a reply was slow, raise `--timeout`.',
        );
        report({ seq, group: 'skills', message: fromCoded(text, textCoded), fix });
      }
      if (!LIST_LIMITS.includes(textCoded?.code ?? '')) return;
      report({
        seq,
        message: sentences(fromCoded(text, textCoded), msg('check.not-checked.list', 'The rest was not checked.')),
        fix: msg('check.not-checked.list-fix', 'Check that the last page has no `nextCursor`.'),
      });
    },
  }),
};
