// The command line of `@modelcontextprotocol/inspector --cli`.
import { LOG_LEVELS, MODERN_REVISION } from '@mcp-inspect/protocol/spec';
import { isUrl } from '@mcp-inspect/protocol/target';
import { Command, Option } from 'commander';
import { CommandError } from '../exit.ts';
import type { HeadlessOptions } from '../headless/headless.ts';
import { VERSION } from '../installation.ts';
import { collect } from '../options/input.ts';
import { flagOf, LACKED } from './detect.ts';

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

export function refuseIfLacked(word: string): void {
  const flag = flagOf(word);
  if (LACKED.test(flag)) throw new CommandError(`mcp-inspect does not have the official Inspector's ${flag}.`);
}

export function protocolOfEra(era: string): string {
  if (era === 'auto' || era === 'legacy') return era;
  if (era === 'modern') return MODERN_REVISION;
  throw new CommandError(`--protocol-era is legacy, auto or modern, not ${era}.`);
}

function defineFlags(): Command {
  return new Command('mcp-inspect --cli')
    .description("Runs a script that was written for the official Inspector's --cli.")
    .version(VERSION)
    .argument('[target...]', 'a command with its arguments, or a URL')
    .option('--method <method>', 'what to ask for, such as tools/list or tools/call')
    .option('--tool-name <name>', 'the tool to call')
    .option('--tool-arg <key=value...>', "its arguments, typed by the tool's schema")
    .addOption(new Option('--tool-args-json <json>', 'its arguments as one object').conflicts('toolArg'))
    .option('--uri <uri>', 'the resource to read')
    .option('--prompt-name <name>', 'the prompt to get')
    .option('--prompt-args <key=value...>', 'its arguments')
    .addOption(new Option('--log-level <level>', 'for logging/setLevel').choices(LOG_LEVELS))
    .option('--metadata <key=value...>', "members of the request's _meta")
    .option('--tool-metadata <key=value...>', 'the same, for tools/call only')
    .addOption(new Option('--format <format>', 'json prints {"result":…} on one line').choices(['text', 'json']))
    .option('--strict', "with tools/list: exit 6 if a tool's definition has an error")
    .option('-q, --quiet', 'print only the result or the error')
    .option('--config <file>', "a host's config file")
    .option('--server <name>', 'the server in it')
    .option('--server-url <url>', 'the server, in place of the target')
    .option('-e <KEY=VALUE>', "a variable in the server's environment", collect)
    .option('--cwd <folder>', "the server's working folder")
    .addOption(new Option('--transport <name>', 'detected unless given').choices(['stdio', 'http', 'sse']))
    .option('--header <"Name: value"...>', 'HTTP headers')
    .option('--protocol-era <era>', 'legacy, auto or modern', 'legacy')
    .option('--connect-timeout <ms>', 'how long connecting may take; 0 for no limit')
    .option('--client-id <id>', 'a pre-registered OAuth client')
    .option('--client-secret <secret>', "that client's secret")
    .option('--client-metadata-url <url>', 'a client ID metadata document')
    .allowUnknownOption()
    .configureOutput({ outputError: () => {} })
    .exitOverride(({ exitCode, message }) => {
      if (exitCode !== 0) throw new CommandError(message.replace(/^error: /, ''));
    });
}

/** `--` parts the target from the options, whichever of them comes first. */
function splitAtDashes(argv: string[]): { own: string[]; target: string[] } {
  const at = argv.indexOf('--');
  if (at < 0) return { own: argv, target: [] };
  const [before, after] = [argv.slice(0, at), argv.slice(at + 1)];
  return before.length > 0 && !before[0]?.startsWith('-')
    ? { own: after, target: before }
    : { own: before, target: after };
}

export function parseOfficial(argv: string[]): { words: string[]; ours: HeadlessOptions; options: OfficialOptions } {
  const { own, target } = splitAtDashes(argv);
  const command = defineFlags().parse(own, { from: 'user' });
  const options = command.opts();
  command.args.forEach(refuseIfLacked);
  // An unknown flag that follows a command is that command's.
  const takesFlags = target.length === 0 && !/^-/.test(command.args[0] ?? '-') && !isUrl(command.args[0] ?? '');
  const unknown = takesFlags ? undefined : command.args.find((word) => word.startsWith('-'));
  if (unknown) throw new CommandError(`Unknown option ${flagOf(unknown)}.`);
  if (!/^\d+$/.test(options.connectTimeout ?? '0')) throw new CommandError('--connect-timeout takes milliseconds.');
  const { config, server, e: env, cwd, transport, header, clientId, clientSecret, clientMetadataUrl } = options;
  const protocol = protocolOfEra(options.protocolEra);
  return {
    words: [...(options.serverUrl ? [options.serverUrl] : []), ...target, ...command.args],
    ours: { config, server, env, cwd, transport, header, clientId, clientSecret, clientMetadataUrl, protocol },
    options,
  };
}
