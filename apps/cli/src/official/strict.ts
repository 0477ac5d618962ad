import type { Findings } from '@mcp-inspect/checks';
import { msg } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { EXIT } from '../exit.ts';
import { printStderr } from '../output/terminal.ts';
import { OfficialError } from './errors.ts';

/** Implements `--strict` with mcp-inspect's rules. Call this after the tools are listed. */
export async function requirePortableTools(findings: Findings): Promise<void> {
  await findings.settled();
  const found = findings.list(({ subject }) => subject?.kind === 'tools').filter(({ severity }) => severity !== 'hint');
  for (const { severity, rule, message, fix } of found)
    printStderr(`${severity} ${rule}: ${translate(message)} ${t('Fix: {fix}', { fix })}`);
  const errors = found.filter(({ severity }) => severity === 'error').length;
  if (errors > 0) {
    throw new OfficialError(
      'schema_unportable',
      msg('official.strict-errors', '{errors, plural, one {# error} other {# errors}} in the tools (--strict).', {
        errors,
      }).english,
      EXIT.fault,
    );
  }
}
