import { describeConfigError, loadConfig, pickServer } from '@mcp-inspect/config/node/load';
import { placeOf } from '@mcp-inspect/config/node/places';
import { resolveServer, type Values } from '@mcp-inspect/config/node/resolve';
import type { Target } from '@mcp-inspect/trace/target';
import { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { remark } from '../output/terminal.ts';
import { splitPair } from './input.ts';
import { addTargetOptions, readEnvironment, type TargetOptions } from './target.ts';

export { readEnvFile } from '@mcp-inspect/config/node/env-file';

/** Gives what is wrong with a file as a message for the user. */
export function reading<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new CommandError(describeConfigError(error, file));
  }
}

/** The values that the command line gives for a config's variables and inputs. */
export async function readValues(options: TargetOptions): Promise<Values> {
  const inputs = (options.input ?? []).map((pair) => splitPair(pair, '=', '--input NAME=VALUE'));
  return { ...(await readEnvironment(options)), ...Object.fromEntries(inputs) };
}

export async function configuredTarget(file: string, options: TargetOptions): Promise<Target> {
  const values = await readValues(options);
  return reading(file, () => {
    const config = loadConfig(placeOf(file));
    const server = pickServer(config, options.server);
    const helper = server.entry?.helper;
    if (helper) remark(`The command in "${helper}" is not run. Give its headers with -H.`, 'yellow');
    return resolveServer(config, server, values);
  });
}

/** Whether the page should list the file's servers for a click. An option for one server asks for that server. */
export function leavesChoice(words: string[], options: TargetOptions): boolean {
  const { options: flags } = addTargetOptions(new Command());
  const given = flags.filter((flag) => flag.attributeName() in options);
  const file = options.config as string;
  if (words.length > 0 || given.length > 1) return false;
  return reading(file, () => loadConfig(placeOf(file))).servers.length > 0;
}
