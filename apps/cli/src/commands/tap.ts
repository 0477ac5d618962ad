import { t } from '@mcp-inspect/i18n/translate';
import { MODERN_REVISION } from '@mcp-inspect/protocol';
import { Option } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import { collect } from '../options/input.ts';
import { collectOrigin, parsePort } from '../options/page.ts';
import { addConfigOptions, addProcessOptions, requireTarget, type TargetOptions } from '../options/target.ts';
import { addWatchOption, type WatchOptions } from '../options/watch.ts';

type Options = TargetOptions & WatchOptions & { listen?: number; allowOrigin?: string[]; trace?: string };

const EXAMPLES = `
${t('Examples:')}
  mcp-inspect tap -- node server.js                           ${t("as the command in a host's config")}
  mcp-inspect tap --watch -- node server.js                   ${t('a save restarts it behind the host')}
  mcp-inspect tap --listen 8001 -- http://localhost:8000/mcp  ${t('then give the host localhost:8001/mcp')}

${t('Run mcp-inspect at any time to watch. Its page also writes the config entry.')}`;

export const define: DefineCommand = (command, words) =>
  addWatchOption(addProcessOptions(addConfigOptions(command)))
    .addOption(
      new Option(
        '--protocol <revision>',
        t('with --watch: offer the host this revision even if the first start is broken'),
      ).choices([MODERN_REVISION]),
    )
    .option('--listen <port>', t('for a URL: the loopback port to give the host (0 takes any)'), parsePort)
    .option('--allow-origin <origin>', t('also accept requests under this origin; repeatable'), collectOrigin)
    .option('-H, --header <"Name: value">', t('add a header to every HTTP request; repeatable'), collect)
    .option('--trace <file>', t('also record every event in this file'))
    .addHelpText('after', EXAMPLES)
    .action(async (options: Options) => {
      if (options.protocol && !options.watch)
        throw new CommandError(t('--protocol needs --watch. Without it, a tap never answers for the server.'));
      const target = await requireTarget(words, options);
      if (!('url' in target)) {
        if (options.listen === undefined && !options.allowOrigin)
          return (await import('../tap/stdio.ts')).tapCommand(target, options.trace, options.watch);
        throw new CommandError(
          t('--listen and --allow-origin are for a URL. A command is tapped on its stdin and stdout.'),
        );
      }
      if (options.watch)
        throw new CommandError(
          t(
            "--watch restarts a command, and a tap cannot restart the server at a URL. Tap the server's command instead, or leave out --watch and use the server's own reloader.",
          ),
        );
      if (options.listen === undefined)
        throw new CommandError(t('A URL needs a port to give the host, as in --listen 8001.'));
      return (await import('../tap/http.ts')).tapUrl(target, options.listen, options.allowOrigin ?? [], options.trace);
    });
