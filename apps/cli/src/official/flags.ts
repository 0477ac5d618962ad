// The command line of `@modelcontextprotocol/inspector --cli`.
import { t } from '@mcp-inspect/i18n/translate';
import { isUrl, LOG_LEVELS, MODERN_REVISION } from '@mcp-inspect/protocol';
import { Command, Option } from 'commander';
import { CommandError } from '../exit.ts';
import type { HeadlessOptions } from '../headless/headless.ts';
import { VERSION } from '../installation.ts';
import { collect } from '../options/input.ts';
import { flagOf, UNSUPPORTED_FLAGS } from './detect.ts';

export interface OfficialOptions {
  method?: string;
  toolName?: string;
  toolArg?: string[];
  toolArgsJson?: string;
  uri?: string;
  promptName?: string;
  promptArgs?: string[];
  logLevel?: string;
  metadata?: string[];
  toolMetadata?: string[];
  format?: 'text' | 'json';
  strict?: boolean;
  quiet?: boolean;
  connectTimeout?: string;
}

export function rejectUnsupportedFlag(word: string): void {
  const flag = flagOf(word);
  if (UNSUPPORTED_FLAGS.test(flag))
    throw new CommandError(t("mcp-inspect does not have the official Inspector's {flag}.", { flag }));
}

export function protocolOfEra(era: string): string {
  if (era === 'auto' || era === 'legacy') return era;
  if (era === 'modern') return MODERN_REVISION;
  throw new CommandError(t('--protocol-era is legacy, auto or modern, not {era}.', { era }));
}

function defineFlags(): Command {
  return new Command('mcp-inspect --cli')
    .description(t("Runs a script that was written for the official Inspector's --cli."))
    .version(VERSION)
    .argument('[target...]', t('a command with its arguments, or a URL'))
    .option('--method <method>', t('what to ask for, such as tools/list or tools/call'))
    .option('--tool-name <name>', t('the tool to call'))
    .option('--tool-arg <key=value...>', t("its arguments, typed by the tool's schema"))
    .addOption(new Option('--tool-args-json <json>', t('its arguments as one object')).conflicts('toolArg'))
    .option('--uri <uri>', t('the resource to read'))
    .option('--prompt-name <name>', t('the prompt to get'))
    .option('--prompt-args <key=value...>', t('its arguments'))
    .addOption(new Option('--log-level <level>', t('for logging/setLevel')).choices(LOG_LEVELS))
    .option('--metadata <key=value...>', t("members of the request's _meta"))
    .option('--tool-metadata <key=value...>', t('the same, for tools/call only'))
    .addOption(
      new Option('--format <format>', t('json prints {example} on one line', { example: '{"result":…}' })).choices([
        'text',
        'json',
      ]),
    )
    .option('--strict', t("with tools/list: exit 6 if a tool's definition has an error"))
    .option('-q, --quiet', t('print only the result or the error'))
    .option('--config <file>', t("a host's config file"))
    .option('--server <name>', t('the server in it'))
    .option('--server-url <url>', t('the server, in place of the target'))
    .option('-e <KEY=VALUE>', t("a variable in the server's environment"), collect)
    .option('--cwd <folder>', t("the server's working folder"))
    .addOption(new Option('--transport <name>', t('detected unless given')).choices(['stdio', 'http', 'sse']))
    .option('--header <"Name: value"...>', t('HTTP headers'))
    .option('--protocol-era <era>', t('legacy, auto or modern'), 'legacy')
    .option('--connect-timeout <ms>', t('how long connecting may take; 0 for no limit'))
    .option('--client-id <id>', t('a pre-registered OAuth client'))
    .option('--client-secret <secret>', t("that client's secret"))
    .option('--client-metadata-url <url>', t('a client ID metadata document'))
    .allowUnknownOption()
    .configureOutput({ outputError: () => {} })
    .exitOverride(({ exitCode, message }) => {
      if (exitCode !== 0) throw new CommandError(message.replace(/^error: /, ''));
    });
}

/** `--` separates the target from the options, in either order. */
function splitAtDashes(argv: string[]): { own: string[]; target: string[] } {
  const at = argv.indexOf('--');
  if (at < 0) return { own: argv, target: [] };
  const [before, after] = [argv.slice(0, at), argv.slice(at + 1)];
  return before.length > 0 && !before[0]?.startsWith('-')
    ? { own: after, target: before }
    : { own: before, target: after };
}

export function parseOfficial(argv: string[]): {
  words: string[];
  headlessOptions: HeadlessOptions;
  options: OfficialOptions;
} {
  const { own, target } = splitAtDashes(argv);
  const command = defineFlags().parse(own, { from: 'user' });
  const options = command.opts();
  command.args.forEach(rejectUnsupportedFlag);
  // An unknown flag after the server's command is an argument of that command.
  const takesFlags = target.length === 0 && !/^-/.test(command.args[0] ?? '-') && !isUrl(command.args[0] ?? '');
  const unknown = takesFlags ? undefined : command.args.find((word) => word.startsWith('-'));
  if (unknown) throw new CommandError(t('Unknown option {flag}.', { flag: flagOf(unknown) }));
  if (!/^\d+$/.test(options.connectTimeout ?? '0')) throw new CommandError(t('--connect-timeout takes milliseconds.'));
  const { config, server, e: env, cwd, transport, header, clientId, clientSecret, clientMetadataUrl } = options;
  const protocol = protocolOfEra(options.protocolEra);
  return {
    words: [...(options.serverUrl ? [options.serverUrl] : []), ...target, ...command.args],
    headlessOptions: {
      config,
      server,
      env,
      cwd,
      transport,
      header,
      clientId,
      clientSecret,
      clientMetadataUrl,
      protocol,
    },
    options,
  };
}
