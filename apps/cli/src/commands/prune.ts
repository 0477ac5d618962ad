import { errorText, formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { perform, pruneTraces } from '@mcp-inspect/inspector';
import { InvalidArgumentError } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { environment } from '../environment.ts';
import { CommandError } from '../exit.ts';
import { print, printable, printStderr } from '../output/terminal.ts';

const HOURS = { h: 1, d: 24, w: 24 * 7 };

function parseAge(text: string): number {
  const [, amount, unit] = /^(\d+)([hdw])$/.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError(t('An age is a whole number of hours, days or weeks: 12h, 30d, 2w.'));
  return Number(amount) * HOURS[unit as keyof typeof HOURS] * 3_600_000;
}

async function prune(olderThanMs: number): Promise<void> {
  const { deleted, bytes, kept, busy } = await perform(pruneTraces, environment, { olderThanMs });
  const folder = environment.stateFolder.path('traces');
  print(
    printable(
      t('Deleted {deleted, plural, one {# trace} other {# traces}} ({size}) and kept {kept} in {folder}', {
        deleted,
        kept,
        folder,
        size: formatBytes(bytes),
      }),
    ),
  );
  if (busy > 0) printStderr(t('Kept {busy, plural, one {# trace} other {# traces}} still being written.', { busy }));
}

export const define: DefineCommand = (command) =>
  command
    .requiredOption('--older-than <age>', t('delete those last written this long ago: 12h, 30d, 2w'), parseAge)
    .action(({ olderThan }: { olderThan: number }) =>
      prune(olderThan).catch((error) => {
        throw new CommandError(t('Cannot delete the old traces. {reason}', { reason: errorText(error) }));
      }),
    );
