import { errorText } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { NO_CHECKS, withTrace } from '@mcp-inspect/inspector';
import { parseFilter } from '@mcp-inspect/trace';
import { InvalidArgumentError, Option } from 'commander';
import { callerPath } from '../caller.ts';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import { type LogOptions, printLog } from '../log/print-log.ts';
import { indentJsonOutput, printStderr } from '../output/terminal.ts';

function parseSeq(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError(t("Give an event's number, such as the first word of a row."));
}

async function printTrace(path: string, options: LogOptions): Promise<void> {
  let isOpen = false;
  await withTrace(callerPath(path), NO_CHECKS, ({ view, problem }) => {
    isOpen = true;
    if (problem) printStderr(translate(problem), 'yellow');
    return printLog(view, options);
  }).catch((error) => {
    throw isOpen ? error : new CommandError(t('Cannot read {path}: {reason}', { path, reason: errorText(error) }));
  });
}

export const define: DefineCommand = (command, target) =>
  command
    .argument('[trace]', t('a recorded trace'))
    .option('--session <name>', t('a running session, in place of a trace'))
    .option('--filter <filter>', t('as in the page: words, and method: tool: status: kind: level: from: duration:'))
    .option('--since <seq>', t('only rows with an event after this one'), parseSeq)
    .addOption(
      new Option('--event <seq>', t("one event's exact text, with its request or reply"))
        .argParser(parseSeq)
        .conflicts(['filter', 'since']),
    )
    .option('--json', t('print JSON, which is never cut'))
    .addOption(new Option('--pretty', t('as --json, but indented')).implies({ json: true }))
    .on('option:pretty', indentJsonOutput)
    .option('-q, --quiet', t('leave out the hint at the end'))
    .option('--full', t('do not cut long output'))
    .action((path: string | undefined, options: LogOptions) => {
      // Refuse a bad filter before a long trace is read.
      parseFilter(options.filter ?? '');
      if ((path === undefined) === (options.session === undefined) || target.length > 0)
        throw new CommandError(
          t('Give one trace, or --session NAME. To record a trace, add --trace FILE to a command.'),
        );
      if (path === undefined)
        return import('../session/remote-caller.ts').then(({ remoteCaller }) =>
          printLog(remoteCaller().served.shared.live.view, options),
        );
      return printTrace(path, options);
    });
