import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorText } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { CommandError } from '../exit.ts';

export function writeReport(path: string, xml: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, xml);
  } catch (error) {
    throw new CommandError(t('Cannot write {path}: {reason}', { path, reason: errorText(error) }));
  }
}
