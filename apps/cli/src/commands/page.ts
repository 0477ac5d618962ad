import { resolve } from 'node:path';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { rememberTarget } from '@mcp-inspect/inspector';
import { isUrl } from '@mcp-inspect/protocol';
import { Command } from 'commander';
import { COMMANDS } from '../command-table.ts';
import { environment } from '../environment.ts';
import { CommandError } from '../exit.ts';
import { VERSION } from '../installation.ts';
import { addMainHelp } from '../main-help.ts';
import { addClientOptions, type ClientOptions, readSettings } from '../options/client.ts';
import { addModelOptions, type ModelFlags, readModelCa, readModelChoice } from '../options/model.ts';
import { addPageOptions, type PageOptions } from '../options/page.ts';
import { addTargetOptions, readTarget, type TargetOptions } from '../options/target.ts';
import { addWatchOption, type WatchOptions } from '../options/watch.ts';
import { printStderr } from '../output/terminal.ts';

type Options = PageOptions & WatchOptions & TargetOptions & ClientOptions & ModelFlags & { trace?: string };

/** Whether to list a config's servers on the page: true if --config is the only server option. */
async function shouldListServers(words: string[], options: TargetOptions): Promise<boolean> {
  if (!options.config || words.length > 0) return false;
  const given = addTargetOptions(new Command()).options.filter((flag) => flag.attributeName() in options);
  return given.length === 1 && (await import('../options/configured.ts')).configHasServers(options.config);
}

async function launch(words: string[], options: Options, mayBeMistyped = false): Promise<void> {
  const target = (await shouldListServers(words, options)) ? undefined : await readTarget(words, options);
  if (mayBeMistyped && target && 'command' in target)
    (await import('../mistyped-command.ts')).refuseMistypedCommand(target);
  const { servePage } = await import('../serve-page.ts');
  const { describeFailure } = await import('../output/diagnosis.ts');
  const models = { choice: readModelChoice(options), ca: readModelCa(options) };
  await servePage({ ...options, models }, readSettings(options), ({ sessions }) => {
    if (!target) return;
    const session = sessions.start(target, options.trace && resolve(options.trace));
    if (options.watch) session.watch.setEnabled(true, options.watch);
    const { problem } = session.state();
    if (problem && options.trace) throw new CommandError(translate(problem));
    session.view.conversation.observe((event) => {
      if (event.type === 'close' && event.failure)
        printStderr(
          [...(event.failure.stderr ?? []), describeFailure(session.view.conversation.connection)].join('\n'),
          'red',
        );
    });
    if (!options.demo && !options.config) rememberTarget(environment, target);
  });
}

/** Defines the default command, which opens the page. */
export function definePage(command: Command, argv: string[]): Command {
  addMainHelp(command).version(VERSION, '-V, --version', t('output the version number')).argument('[target...]');
  addWatchOption(addPageOptions(command)).option('--trace <file>', t('record there in place of the state folder'));
  addTargetOptions(command).optionsGroup(t('Server:')).option('--session <name>', t("show a running session's page"));
  addModelOptions(addClientOptions(command));
  return command.passThroughOptions().action((words: string[], options: Options) => {
    const [first = '', ...rest] = words;
    const mayBeSubcommand = words.length > 0 && argv[argv.length - words.length - 1] !== '--';
    if (mayBeSubcommand && Object.hasOwn(COMMANDS, first)) {
      throw new CommandError(t("Options go after the command's name: mcp-inspect {first} [options] …", { first }));
    }
    const { session } = options;
    if (session !== undefined)
      return import('../session/show.ts').then(({ showSession }) => showSession(session, command));
    // Words after a command are the server's arguments. Words after a URL are mcp-inspect's options.
    if (!isUrl(first)) return launch(words, options, mayBeSubcommand);
    const { operands, unknown } = command.parseOptions(rest);
    if (command.opts().session !== undefined)
      throw new CommandError(t('Give {first} or {second}, not both.', { first: '--session', second: first }));
    return launch([first, ...operands, ...unknown], command.opts());
  });
}
