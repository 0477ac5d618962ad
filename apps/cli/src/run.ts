import { currentLanguage, joinSentences, t } from '@mcp-inspect/i18n/translate';
import { isUrl } from '@mcp-inspect/protocol';
import { Command } from 'commander';
import { caller } from './caller.ts';
import { COMMANDS } from './command-table.ts';
import { asCommandError } from './exit.ts';
import { mayUseOfficialOptions } from './official/detect.ts';
import { withDashesHint } from './options/dashes-hint.ts';
import { inGithubActions } from './output/github-actions.ts';
import { printStderr } from './output/terminal.ts';
import { sessionNameIn } from './session/session-flag.ts';

/** Commands that start a server of their own. */
const OWN_SERVER = ['tap', 'session'];

/** Splits at `--` into mcp-inspect's arguments and the target. Options after a URL belong to mcp-inspect. */
function splitAtTarget(words: string[]): { own: string[]; target: string[] } {
  const at = words.includes('--') ? words.indexOf('--') : words.length;
  const [own, target] = [words.slice(0, at), words.slice(at + 1)];
  return isUrl(target[0] ?? '') ? { own: [...own, ...target.slice(1)], target: target.slice(0, 1) } : { own, target };
}

async function createCommand(name: string): Promise<Command> {
  const command = new Command(name)
    .helpOption('-h, --help', t('display help for command'))
    // Only for the help: `chooseLanguage` has taken it out of the arguments.
    .option('--lang <en|zh-CN>', t("the language (default: MCP_INSPECT_LANG, else the system's)"));
  if (currentLanguage() !== 'en') (await import('./language/commander.ts')).translateCommander(command);
  return command;
}

/** `prepare` is given in a session's process, where a command with `--session` is run and not passed on. */
export async function run(argv: string[], prepare?: (command: Command) => void): Promise<void> {
  const [name = '', ...rest] = argv;
  if (name === '--cli') return (await import('./official/cli.ts')).runOfficialCli(rest);
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!entry) {
    const { definePage } = await import('./commands/page.ts');
    const command = (await createCommand('mcp-inspect')).showHelpAfterError(t('mcp-inspect --help lists the options.'));
    const page = definePage(command, argv);
    const words = mayUseOfficialOptions(argv)
      ? (await import('./official/web.ts')).convertOfficialWebArgs(argv, page)
      : argv;
    await page.parseAsync(words, { from: 'user' });
    return;
  }
  const { own, target } = splitAtTarget(rest);
  const session = prepare ? undefined : sessionNameIn(own);
  if (session !== undefined && /TARGET|--session/.test(entry.usage) && !OWN_SERVER.includes(name))
    return (await import('./session/forward.ts')).forward(session, argv);
  const usage = `mcp-inspect ${name} ${entry.usage}`;
  const about = usage.includes('TARGET') ? t('TARGET is a command with its arguments, or a URL.') : '';
  const command = (await createCommand(`mcp-inspect ${name}`))
    .usage(entry.usage)
    .description(joinSentences(t('{summary}.', { summary: entry.summary() }), about));
  prepare?.(command);
  const { define } = await entry.load();
  const usageLine = t('Usage: {usage}', { usage });
  const help = about && !rest.includes('--') ? withDashesHint(usageLine) : usageLine;
  await define(command.showHelpAfterError(help), target).parseAsync(own, { from: 'user' });
}

/** Prints an error that is meant for the user, and sets the exit code. Throws any other error again. */
export async function reportError(thrown: unknown, [name]: string[]): Promise<void> {
  const error = asCommandError(thrown);
  if (!error) throw thrown;
  printStderr(error.message, 'red');
  caller().exitCode = error.exitCode;
  if (inGithubActions()) (await import('./output/annotations.ts')).annotateCommandError(name, error);
}
