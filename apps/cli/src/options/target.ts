import { resolve } from 'node:path';
import { findTargetProblem } from '@mcp-inspect/client/check-target';
import type { HeaderList } from '@mcp-inspect/trace/events';
import { REVISIONS } from '@mcp-inspect/trace/protocol';
import { type CommandTarget, isUrl, type Target, type UrlTarget } from '@mcp-inspect/trace/target';
import { type Command, Option } from 'commander';
import { CommandError } from '../exit.ts';
import { distPath } from '../installation.ts';
import { collect, readTextFile, splitPair } from './input.ts';
import { addRemoteOptions, type RemoteOptions, refuseRemoteOptions, withRemoteOptions } from './remote.ts';

export interface TargetOptions extends RemoteOptions {
  demo?: boolean;
  env?: string[];
  envFile?: string[];
  cwd?: string;
  header?: string[];
  transport?: 'stdio' | 'http' | 'sse';
  protocol?: string;
  timeout?: string;
}

export function addTargetOptions(command: Command): Command {
  command
    .optionsGroup('Server:')
    .option('--demo', 'use the bundled demo server')
    .option('-e, --env <KEY=VALUE>', "set a variable in the server's environment; repeatable", collect)
    .option('--env-file <file>', 'read such variables from a .env file; repeatable', collect)
    .option('--cwd <folder>', "the server's working folder")
    .option('-H, --header <"Name: value">', 'send a header with every HTTP request; repeatable', collect)
    .addOption(new Option('--transport <name>', 'detected unless given').choices(['stdio', 'http', 'sse']))
    .option('--protocol <revision>', `auto (default), ${REVISIONS.join(', ')}`)
    .option('--timeout <ms>', 'wait this long for a reply or for progress (default 60000)');
  return addRemoteOptions(command);
}

export const demoTarget = (): CommandTarget => ({ command: process.execPath, args: [distPath('demo.js')], env: {} });

async function readEnvironment({ env = [], envFile = [] }: TargetOptions): Promise<Record<string, string>> {
  const pairs: [string, string][] = [];
  for (const path of envFile) pairs.push(...Object.entries((await import('dotenv')).parse(readTextFile(path))));
  return Object.fromEntries([...pairs, ...env.map((pair) => splitPair(pair, '=', '-e KEY=VALUE'))]);
}

async function commandTarget([command = '', ...args]: string[], options: TargetOptions): Promise<CommandTarget> {
  refuseRemoteOptions(options);
  if (options.header) throw new CommandError('--header is for a URL. A command gets its secrets through -e KEY=VALUE.');
  if (options.transport && options.transport !== 'stdio') {
    throw new CommandError(`--transport ${options.transport} needs a URL that starts with http:// or https://.`);
  }
  return { command, args, env: await readEnvironment(options), cwd: options.cwd && resolve(options.cwd) };
}

function urlTarget([url = '', ...rest]: string[], options: TargetOptions): UrlTarget {
  const { transport, header = [] } = options;
  if (rest.length > 0) throw new CommandError(`A URL takes no arguments, but ${rest[0]} follows it.`);
  if (transport === 'stdio' || options.env || options.envFile || options.cwd) {
    throw new CommandError(
      '-e, --env-file, --cwd and --transport stdio are for a command that we start, not for a URL.',
    );
  }
  const headers: HeaderList = header
    .map((line) => splitPair(line, ':', '-H "Name: value"'))
    .map(([name, value]) => [name.trim(), value.trim()]);
  return withRemoteOptions({ url, headers, transport }, options);
}

/** The server that the command line names, if it names one. */
export async function readTarget(given: string[], options: TargetOptions): Promise<Target | undefined> {
  if (options.demo && given.length > 0) throw new CommandError(`Give --demo or ${given[0]}, not both.`);
  const words = options.demo ? [demoTarget().command, ...demoTarget().args] : given;
  if (words.length === 0) return undefined;
  const target: Target = {
    ...(isUrl(words[0] as string) ? urlTarget(words, options) : await commandTarget(words, options)),
    protocol: options.protocol === 'auto' ? undefined : options.protocol,
    timeoutMs: options.timeout === undefined ? undefined : Number(options.timeout),
  };
  const problem = findTargetProblem(target);
  if (problem) throw new CommandError(problem);
  return target;
}

export async function requireTarget(words: string[], options: TargetOptions): Promise<Target> {
  const target = await readTarget(words, options);
  if (!target)
    throw new CommandError('Name the server after --, as in: -- node server.js, or -- http://localhost:8000/mcp');
  return target;
}
