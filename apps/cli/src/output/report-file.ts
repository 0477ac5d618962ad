import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorText } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { callerPath } from '../caller.ts';
import { CommandError } from '../exit.ts';

export function writeReport(path: string, xml: string): void {
  try {
    mkdirSync(dirname(callerPath(path)), { recursive: true });
    writeFileSync(callerPath(path), xml);
  } catch (error) {
    throw new CommandError(t('Cannot write {path}: {reason}', { path, reason: errorText(error) }));
  }
}
