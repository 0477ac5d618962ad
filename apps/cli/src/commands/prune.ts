import { countOf, formatBytes } from '@mcp-inspect/i18n/units';
import { statePath } from '@mcp-inspect/inspector/state/home';
import { deleteTrace, listTraces } from '@mcp-inspect/inspector/traces/past-traces';
import { InvalidArgumentError } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import { print, printable, remark } from '../output/terminal.ts';

const HOURS = { h: 1, d: 24, w: 24 * 7 };

function parseAge(text: string): number {
  const [, amount, unit] = /^(\d+)([hdw])$/.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError('An age is a whole number of hours, days or weeks: 12h, 30d, 2w.');
  return Number(amount) * HOURS[unit as keyof typeof HOURS] * 3_600_000;
}

async function prune(ageMs: number): Promise<void> {
  const traces = await listTraces();
  const old = traces.filter(({ modifiedAt }) => Date.parse(modifiedAt) <= Date.now() - ageMs);
  const idle = old.filter(({ isBeingWritten }) => !isBeingWritten);
  for (const { path } of idle) await deleteTrace(path);
  const freed = formatBytes(idle.reduce((sum, { bytes }) => sum + bytes, 0));
  const kept = traces.length - idle.length;
  print(printable(`Deleted ${countOf(idle.length, 'trace')} (${freed}) and kept ${kept} in ${statePath('traces')}`));
  if (idle.length < old.length) remark(`Kept ${countOf(old.length - idle.length, 'trace')} still being written.`);
}

export const define: DefineCommand = (command) =>
  command
    .requiredOption('--older-than <age>', 'delete those last written this long ago: 12h, 30d, 2w', parseAge)
    .action(({ olderThan }: { olderThan: number }) =>
      prune(olderThan).catch((error) => {
        throw new CommandError(`Cannot prune: ${error.message}`);
      }),
    );
