import { t } from '@mcp-inspect/i18n/translate';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import { addClientOptions } from '../options/client.ts';
import { addModelOptions } from '../options/model.ts';
import { addPageOptions } from '../options/page.ts';
import { addTargetOptions } from '../options/target.ts';
import { addWatchOption } from '../options/watch.ts';
import { indentJsonOutput } from '../output/terminal.ts';
import { forward } from '../session/forward.ts';
import { type StartOptions, startSession } from '../session/start.ts';
import { listSessions, stopSession } from '../session/status.ts';

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000 };

function parseIdle(text: string): number {
  const [, amount, unit] = /^(\d{1,6})([smh])$/.exec(text) ?? [];
  if (text === '0') return 0;
  if (amount) return Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  throw new InvalidArgumentError(t('Give a whole number of seconds, minutes or hours, such as 90s, 30m or 8h, or 0.'));
}

const quietOption = () =>
  new Option('-q, --quiet', t("leave out the server's output and progress, unless they explain a failure"));

function defineStart(start: Command, target: string[]): void {
  start
    .usage('NAME [options] -- TARGET')
    .description(t("Start a server that stays up between commands, and print the page's link"))
    .argument('<name>', t("the session's name"))
    .addOption(
      new Option('--idle <time>', t('end the session after this long without use; 0 for never'))
        .argParser(parseIdle)
        .default(parseIdle('30m'), '30m'),
    );
  addWatchOption(start)
    .addOption(quietOption())
    .option('--trace <file>', t('record there in place of the state folder'));
  addModelOptions(addClientOptions(addTargetOptions(addPageOptions(start))));
  // A session opens no browser anyway.
  start.options.find(({ long }) => long === '--no-open')?.hideHelp();
  start.action((name: string, options: StartOptions) => startSession(name, target, options));
}

export const define: DefineCommand = (command, target) => {
  command.enablePositionalOptions().helpCommand(false);
  command.hook('preSubcommand', (_, action) => {
    if (target.length > 0 && action.name() !== 'start')
      throw new CommandError(t('Only "session start" takes a server after --.'));
  });
  defineStart(command.command('start'), target);
  command
    .command('list')
    .description(t('List the running sessions, with those that were opened in the page'))
    .option('--json', t('print JSON'))
    .addOption(new Option('--pretty', t('as --json, but indented')).implies({ json: true }))
    .on('option:pretty', indentJsonOutput)
    .action(listSessions);
  command
    .command('stop')
    .description(t('End a session and its server'))
    .argument('<name>', t("the session's name"))
    .action(stopSession);
  command
    .command('restart')
    .description(t("Start a session's server again"))
    .argument('<name>', t("the session's name"))
    .addOption(quietOption())
    .action((name: string, { quiet }: { quiet?: boolean }) =>
      forward(name, ['session', 'restart', ...(quiet ? ['--quiet'] : [])], 'restart'),
    );
  // What `start` runs in the background. It needs the channel to its starter.
  if (process.send)
    command
      .command('serve', { hidden: true })
      .action(async () => (await import('../session/background.ts')).serveInBackground());
  return command;
};
