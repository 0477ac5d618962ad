import { t } from '@mcp-inspect/i18n/translate';
import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { openBrowser } from '../open-browser.ts';
import { print } from '../output/terminal.ts';
import { givenFlags } from './given-flags.ts';
import { requireStatus } from './status.ts';

/** The page's command with `--session`: the page runs already, so there is only its link to print and open. */
export async function showSession(name: string, command: Command): Promise<void> {
  const [second] = [
    ...command.args,
    ...givenFlags(command).filter((flag) => !['--session', '--no-open'].includes(flag)),
  ];
  if (second !== undefined)
    throw new CommandError(t('Give {first} or {second}, not both.', { first: '--session', second }));
  const { link } = await requireStatus(name);
  print(link);
  if (command.opts().open) await openBrowser(link);
}
