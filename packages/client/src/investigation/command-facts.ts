import { constants, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { languageOfCommand } from '@mcp-inspect/diagnosis';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { maskArgs } from '@mcp-inspect/protocol';
import type { Attempt, Facts } from '@mcp-inspect/trace';
import { findCommand, findLeadingProgram, isBareCommand, isFile, searchPath } from '../stdio/find-command.ts';
import { readSource, withParents } from './files.ts';
import { nodeFacts } from './node-facts.ts';
import { findVenv, pythonFacts } from './python-facts.ts';

const IS_WINDOWS = process.platform === 'win32';
const SCRIPT = /^[^-\s@][^=]*\.(py|[cm]?[jt]s|rb|php|sh|jar)$/;
const PYTHON = /^(python[\d.]*|py)(\.exe)?$/i;
const ALIASES = [
  ['python3', 'python', 'py'],
  ['node', 'nodejs'],
];
const RUNNERS: Record<string, string[]> = {
  '.py': IS_WINDOWS ? ['python', 'py'] : ['python3', 'python'],
  '.js': ['node'],
  '.mjs': ['node'],
  '.cjs': ['node'],
};
/** Installers put programs here, and add the folder only to a login shell's PATH. */
const USER_FOLDERS = ['.local/bin', '.cargo/bin', '.bun/bin', '.deno/bin'];

const locate = (command: string, target: CommandTarget) => findCommand({ ...target, command }, constants.X_OK);

const expandHome = (path: string) => path.replace(/^~(?=[\\/]|$)/, homedir);

/** Splits a command line into words. Backslashes are kept, because they may be part of a Windows path. */
export const splitCommandLine = (line: string): string[] =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));

/** `pyhton` and `ndoe` are common typos. */
const withLettersSwapped = (name: string) =>
  Array.from(name.slice(1), (letter, at) => name.slice(0, at) + letter + name[at] + name.slice(at + 2));

function findNearMatch(target: CommandTarget): string | undefined {
  const { command } = target;
  const name = basename(command.trim());
  const candidates = [
    command.trim(),
    // A desktop host lacks the terminal's PATH.
    locate(command, { ...target, desktop: false }) ?? command,
    expandHome(command),
    ...(isBareCommand(command)
      ? [name.toLowerCase(), `./${name}`, ...USER_FOLDERS.map((each) => join(homedir(), each, name))]
      : []),
    ...(ALIASES.find((names) => names.includes(name)) ?? []),
    ...withLettersSwapped(name).flatMap((meant) => ALIASES.find((names) => names.includes(meant)) ?? meant),
  ];
  return candidates.find((each) => each !== command && locate(each, target));
}

const readShebang = (file: string) => /^#! *([^\n ]{1,300})/.exec(readSource(file) ?? '')?.[1];

function findRunner(script: string, target: CommandTarget): string | undefined {
  const path = resolve(target.cwd ?? '.', script);
  if (!isFile(path)) return undefined;
  const venv = extname(script) === '.py' ? findVenv(withParents(dirname(path))) : undefined;
  return venv ?? RUNNERS[extname(script)]?.find((each) => locate(each, target));
}

const basicFacts = ({ command, cwd = '.' }: CommandTarget): Facts => ({
  command: maskArgs([command])[0],
  cwd: resolve(cwd),
});

export function spawnFacts(target: CommandTarget): Facts {
  const { command, cwd = '.' } = target;
  if (!existsSync(cwd))
    return { ...basicFacts(target), homeFolder: [expandHome(cwd)].find((each) => existsSync(each)) };
  const facts = { ...basicFacts(target), runner: findRunner(command, target) };
  const executable = findCommand(target);
  if (executable) return { ...facts, executable, shebang: readShebang(executable) };
  const [first = '', ...rest] = splitCommandLine(command);
  if (rest.length > 0 && (isBareCommand(first) || locate(first, target))) return { ...facts, firstWord: first };
  const program = findLeadingProgram(target, constants.X_OK);
  if (program) return { ...facts, firstWord: program };
  return {
    ...facts,
    searched: isBareCommand(command) ? searchPath(target) : undefined,
    nearMatch: findNearMatch(target),
  };
}

export async function exitFacts(target: CommandTarget, attempt: Attempt): Promise<Facts> {
  const { command, args } = target;
  const isUv = /^uv(\.exe)?$/.test(basename(command));
  const uvFolder = isUv && args.includes('--directory') ? args[args.indexOf('--directory') + 1] : undefined;
  const cwd = resolve(target.cwd ?? '.', uvFolder ?? '.');
  const executable = locate(command, target);
  const facts: Facts = { ...basicFacts(target), executable };
  // The system hands a file with no #! line to sh.
  if (executable && SCRIPT.test(command) && !readShebang(executable))
    return { ...facts, runner: findRunner(command, target) };
  const script = args.find((arg) => SCRIPT.test(arg) && !arg.includes('://'));
  const resolved = script && resolve(cwd, script);
  if (script && resolved && !existsSync(resolved)) {
    const others = isAbsolute(script) || target.desktop ? [] : [process.cwd(), ...withParents(cwd)];
    return { ...facts, missingScript: resolved, scriptFolder: others.find((each) => isFile(join(each, script))) };
  }
  const isPython = PYTHON.test(basename(command));
  const isMismatched =
    script === args[0] && (isPython ? script?.endsWith('js') : command === 'node' && script?.endsWith('.py'));
  if (script && isMismatched) return { ...facts, runner: findRunner(script, target) };
  // Inside a container, paths and versions are not this machine's.
  if (/^(docker|podman|nerdctl|ssh|wsl)/.test(basename(command))) return facts;
  const language = attempt.start?.language ?? languageOfCommand([command, ...args]);
  const output = attempt.output.map(({ text }) => text).join('\n');
  if (language === 'node') return { ...facts, ...(await nodeFacts(target, resolved ?? executable, output)) };
  if (language !== 'python') return facts;
  const python = isPython ? executable : undefined;
  const usesProject =
    isUv && args.includes('run') && !args.some((arg) => /^(tool|--with|--project|--isolated|--no-project)/.test(arg));
  return { ...facts, ...pythonFacts({ python, usesProject, script: resolved, cwd, output }) };
}

export function timeoutFacts({ command, args, cwd = '.' }: CommandTarget): Facts | undefined {
  const script = [...args, command].find((word) => SCRIPT.test(word));
  const code = readSource(script && resolve(cwd, script)) ?? '';
  // Skip a script that uses an SDK or has a URL: bundled SDKs and HTTP clients mention Content-Length too.
  const readsHeaders =
    /content-length/i.test(code) &&
    /stdin/.test(code) &&
    !/StdioServerTransport|stdio_server|FastMCP|MCPServer|https?:\/\//.test(code);
  return readsHeaders ? { readsHeaders: script } : undefined;
}
