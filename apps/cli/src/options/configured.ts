import { describeConfigError, loadConfig, pickServer } from '@mcp-inspect/config/node/load';
import { placeOf } from '@mcp-inspect/config/node/places';
import { resolveServer, type Values } from '@mcp-inspect/config/node/resolve';
import type { Target } from '@mcp-inspect/trace/target';
import { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { remark } from '../output/terminal.ts';
import { splitPair } from './input.ts';
import { addTargetOptions, type TargetOptions } from './target.ts';

export { readEnvFile } from '@mcp-inspect/config/node/env-file';

/** Gives what is wrong with a file as a message for the user. */
export function reading<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new CommandError(describeConfigError(error, file));
  }
}

export const readInputs = (pairs: string[] = []): Values =>
  Object.fromEntries(pairs.map((pair) => splitPair(pair, '=', '--input NAME=VALUE')));

export function configuredTarget(file: string, name: string | undefined, values: Values): Target {
  return reading(file, () => {
    const config = loadConfig(placeOf(file));
    const server = pickServer(config, name);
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
