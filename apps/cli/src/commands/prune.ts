import { countOf, formatBytes } from '@mcp-inspect/i18n/units';
import { pruneTraces } from '@mcp-inspect/inspector/commands/file-operations';
import { perform } from '@mcp-inspect/inspector/operations/operation';
import { InvalidArgumentError } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { environment } from '../environment.ts';
import { CommandError } from '../exit.ts';
import { print, printable, remark } from '../output/terminal.ts';

const HOURS = { h: 1, d: 24, w: 24 * 7 };

function parseAge(text: string): number {
  const [, amount, unit] = /^(\d+)([hdw])$/.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError('An age is a whole number of hours, days or weeks: 12h, 30d, 2w.');
  return Number(amount) * HOURS[unit as keyof typeof HOURS] * 3_600_000;
}

async function prune(olderThanMs: number): Promise<void> {
  const { deleted, bytes, kept, busy } = await perform(pruneTraces, environment, { olderThanMs });
  const folder = environment.stateFolder.path('traces');
  print(printable(`Deleted ${countOf(deleted, 'trace')} (${formatBytes(bytes)}) and kept ${kept} in ${folder}`));
  if (busy > 0) remark(`Kept ${countOf(busy, 'trace')} still being written.`);
}

export const define: DefineCommand = (command) =>
  command
    .requiredOption('--older-than <age>', 'delete those last written this long ago: 12h, 30d, 2w', parseAge)
    .action(({ olderThan }: { olderThan: number }) =>
      prune(olderThan).catch((error) => {
        throw new CommandError(`Cannot prune: ${error.message}`);
      }),
    );
