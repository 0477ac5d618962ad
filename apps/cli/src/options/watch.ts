import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { t } from '@mcp-inspect/i18n/translate';
import { type Command, InvalidArgumentError } from 'commander';
import { addEqualsOption } from './equals-option.ts';

export interface WatchOptions {
  /** Empty if `--watch` is given without a path. */
  watch?: string[];
}

function collectPath(path: string | undefined, earlier: string[] = []): string[] {
  if (path === undefined) return earlier;
  if (!existsSync(path)) throw new InvalidArgumentError(t('There is no {path}.', { path: resolve(path) }));
  return [...earlier, resolve(path)];
}

export const addWatchOption = (command: Command): Command =>
  addEqualsOption(
    command,
    '--watch[=PATH]',
    t('restart the server when its source, or PATH, is saved; repeatable'),
    collectPath,
  );
