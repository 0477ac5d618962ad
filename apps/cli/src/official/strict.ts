import type { Findings } from '@mcp-inspect/checks/findings';
import { translate } from '@mcp-inspect/i18n/translate';
import { countOf } from '@mcp-inspect/i18n/units';
import { EXIT } from '../exit.ts';
import { remark } from '../output/terminal.ts';
import { OfficialError } from './errors.ts';

/** `--strict`, by our own rules. Call it once the tools are listed. */
export async function requirePortableTools(findings: Findings): Promise<void> {
  await findings.settled();
  const found = findings.list(({ subject }) => subject?.kind === 'tools').filter(({ severity }) => severity !== 'hint');
  for (const { severity, rule, message, fix } of found)
    remark(`${severity} ${rule}: ${translate(message)} Fix: ${translate(fix)}`);
  const errors = found.filter(({ severity }) => severity === 'error').length;
  if (errors > 0) {
    throw new OfficialError('schema_unportable', `${countOf(errors, 'error')} in the tools (--strict).`, EXIT.fault);
  }
}
