import { resolve } from 'node:path';
import { findTargetProblem } from '@mcp-inspect/client';
import { t, translate } from '@mcp-inspect/i18n/translate';
import {
  type CommandTarget,
  type HeaderList,
  isUrl,
  mergeHeaders,
  REVISIONS,
  type Target,
  type UrlTarget,
} from '@mcp-inspect/protocol';
import { type Command, Option } from 'commander';
import { CommandError } from '../exit.ts';
import { distPath } from '../installation.ts';
import { withDashesHint } from './dashes-hint.ts';
import { collect, splitPair } from './input.ts';
import { addRemoteOptions, type RemoteOptions, refuseRemoteOptions, withRemoteOptions } from './remote.ts';

export interface TargetOptions extends RemoteOptions {
  demo?: boolean;
  session?: string;
  config?: string;
  server?: string;
  input?: string[];
  asDesktop?: boolean;
  env?: string[];
  envFile?: string[];
  cwd?: string;
  header?: string[];
  transport?: 'stdio' | 'http' | 'sse';
  protocol?: string;
  timeout?: string;
}

export const addConfigOptions = (command: Command): Command =>
  command
    .option('--config <file>', t("take the server from a host's config file"))
    .option('--server <name>', t('which one, if the file has several'))
    .option('--input <NAME=VALUE>', t("give a value for that file's input or variable; repeatable"), collect);

export const addProcessOptions = (command: Command): Command =>
  command
    .option('-e, --env <KEY=VALUE>', t("set a variable in the server's environment; repeatable"), collect)
    .option('--env-file <file>', t('read such variables from a .env file; repeatable'), collect)
    .option('--cwd <folder>', t("the server's working folder"));

export function addTargetOptions(command: Command): Command {
  addConfigOptions(command.optionsGroup(t('Server:'))).option('--demo', t('use the bundled demo server'));
  addProcessOptions(command)
    .option('--as-desktop', t('start it as a desktop host would: with few variables, in another folder'))
    .option('-H, --header <"Name: value">', t('send a header with every HTTP request; repeatable'), collect)
    .addOption(new Option('--transport <name>', t('detected unless given')).choices(['stdio', 'http', 'sse']))
    .option(
      '--protocol <revision>',
      t('auto (default), legacy (any with initialize), {revisions}', { revisions: REVISIONS.join(', ') }),
    )
    .option('--timeout <ms>', t('wait this long for a reply or for progress (default 60000; 0 for no timeout)'));
  return addRemoteOptions(command);
}

export const sessionOption = (): Option =>
  new Option('--session <name>', t('use a running session in place of a TARGET; see mcp-inspect session --help'));

export const demoTarget = (): CommandTarget => ({ command: process.execPath, args: [distPath('demo.js')], env: {} });

async function readEnvironment({ env = [], envFile = [] }: TargetOptions): Promise<Record<string, string>> {
  const pairs: [string, string][] = [];
  for (const path of envFile) {
    const { withConfigErrors, readEnvFile } = await import('./configured.ts');
    pairs.push(...Object.entries(withConfigErrors(path, () => readEnvFile(path))));
  }
  return Object.fromEntries([...pairs, ...env.map((pair) => splitPair(pair, '=', '-e KEY=VALUE'))]);
}

/** The values that the command line gives for a config's variables and inputs. */
export async function readConfigValues(options: TargetOptions): Promise<Record<string, string>> {
  const inputs = (options.input ?? []).map((pair) => splitPair(pair, '=', '--input NAME=VALUE'));
  return { ...(await readEnvironment(options)), ...Object.fromEntries(inputs) };
}

async function commandTarget(baseTarget: CommandTarget, options: TargetOptions): Promise<CommandTarget> {
  refuseRemoteOptions(options);
  if (options.header)
    throw new CommandError(t('--header is for a URL. A command gets its secrets through -e KEY=VALUE.'));
  if (options.transport && options.transport !== 'stdio') {
    throw new CommandError(
      t('--transport {transport} needs a URL that starts with http:// or https://.', { transport: options.transport }),
    );
  }
  if (options.asDesktop && options.cwd)
    throw new CommandError(t('--as-desktop sets the folder, so it takes no --cwd.'));
  const env = { ...baseTarget.env, ...(await readEnvironment(options)) };
  return { ...baseTarget, env, cwd: options.cwd ? resolve(options.cwd) : baseTarget.cwd, desktop: options.asDesktop };
}

function urlTarget(baseTarget: UrlTarget, options: TargetOptions): UrlTarget {
  const { transport = baseTarget.transport, header = [] } = options;
  // With a config, -e and --env-file also give values to its variables.
  const hasEnvironment = !options.config && (options.env || options.envFile);
  if (transport === 'stdio' || hasEnvironment || options.cwd || options.asDesktop) {
    throw new CommandError(
      t('-e, --env-file, --cwd, --as-desktop and --transport stdio are for a command, not for a URL.'),
    );
  }
  const given: HeaderList = header
    .map((line) => splitPair(line, ':', '-H "Name: value"'))
    .map(([name, value]) => [name.trim(), value.trim()]);
  return withRemoteOptions({ ...baseTarget, headers: mergeHeaders(baseTarget.headers, given), transport }, options);
}

/** The target from the command, URL, --config or --demo, before the other options are applied. */
async function readBaseTarget([first, ...rest]: string[], options: TargetOptions): Promise<Target | undefined> {
  const [one, another] = [options.demo && '--demo', options.config && '--config', first].filter(Boolean);
  if (another)
    throw new CommandError(t('Give {first} or {second}, not both.', { first: String(one), second: another }));
  if (options.config) {
    const { configuredTarget } = await import('./configured.ts');
    return configuredTarget(options.config, options.server, await readConfigValues(options));
  }
  if (options.server || options.input) throw new CommandError(t('--server and --input need --config FILE.'));
  if (first === undefined) return options.demo ? demoTarget() : undefined;
  if (!isUrl(first)) return { command: first, args: rest, env: {} };
  if (rest.length > 0)
    throw new CommandError(t('A URL takes no arguments, but {word} follows it.', { word: String(rest[0]) }));
  return { url: first, headers: [] };
}

/** An empty value, as from an unset shell variable, must not count as 0. */
export const readTimeout = ({ timeout }: TargetOptions): number | undefined =>
  timeout === undefined ? undefined : Number(timeout.trim() || Number.NaN);

/** The server that the command line names, if it names one. */
export async function readTarget(words: string[], options: TargetOptions): Promise<Target | undefined> {
  if (options.session !== undefined) return (await import('../session/with-shared.ts')).sharedTarget(words);
  const baseTarget = await readBaseTarget(words, options);
  if (!baseTarget) return undefined;
  const target: Target = {
    ...('url' in baseTarget ? urlTarget(baseTarget, options) : await commandTarget(baseTarget, options)),
    protocol: options.protocol === 'auto' ? undefined : options.protocol,
    timeoutMs: readTimeout(options) ?? baseTarget.timeoutMs,
  };
  const problem = findTargetProblem(target);
  if (problem) throw new CommandError(translate(problem));
  return target;
}

export async function requireTarget(words: string[], options: TargetOptions): Promise<Target> {
  const target = await readTarget(words, options);
  if (!target)
    throw new CommandError(
      withDashesHint(t('Name the server after --, as in: -- node server.js, or -- http://localhost:8000/mcp')),
    );
  return target;
}
