import { execFile } from 'node:child_process';
import { constants, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asObject, asString, parsePlain } from '@mcp-inspect/json';
import type { CommandTarget } from '@mcp-inspect/protocol';
import type { Facts } from '@mcp-inspect/trace';
import { serverEnvironment } from '../stdio/environment.ts';
import { findCommand, isFile } from '../stdio/find-command.ts';
import { listFolder, readSource } from './files.ts';

const IS_WINDOWS = process.platform === 'win32';
const VERSION_TIMEOUT_MS = 3000;
const OLD_NODE_ERROR = /is not defined|SyntaxError|node:\w+'?$|must supply a command/m;

const PATH_AS_URL = /file:\/\/(\$\{|['"] ?\+ ?)process\.argv\[1\](?!\??\.)/;

/** Node 17 and later print their version after a crash. For an older Node, we have to ask for it. */
async function nodeVersion(target: CommandTarget, output: string): Promise<string | undefined> {
  const printed = /^Node\.js v([\d.]+)/m.exec(output)?.[1];
  if (printed || !OLD_NODE_ERROR.test(output) || /^(bunx?|deno)/.test(basename(target.command))) return printed;
  const command = /^node/.test(basename(target.command)) ? target.command : 'node';
  const node = findCommand({ ...target, command }, constants.X_OK);
  if (!node || /\.(cmd|bat)$/i.test(node)) return undefined;
  // A named session has no console, so Windows would open one for the program.
  const options = { cwd: target.cwd, env: serverEnvironment(target), timeout: VERSION_TIMEOUT_MS, windowsHide: true };
  return new Promise((done) =>
    execFile(node, ['--version'], options, (_, stdout) => done(/^v([\d.]+)/.exec(stdout)?.[1])),
  );
}

const manifestIn = (folder: string) => asObject(parsePlain(readSource(join(folder, 'package.json')) ?? ''));

function binOf(folder: string): string[] {
  const { bin } = manifestIn(folder);
  const file = asString(bin) ?? asString(Object.values(asObject(bin))[0]);
  return file ? [join(folder, file)] : [];
}

/** The files that `npx PACKAGE` may have run. The package may be a local folder, in the project, or in npm's cache. */
function npxFiles(target: CommandTarget, cwd: string): string[] {
  const spec = target.args.find((arg) => !arg.startsWith('-')) ?? '';
  const name = spec.replace(/(?<=.)@.*/, '');
  const usualCache = IS_WINDOWS ? join(process.env.LOCALAPPDATA ?? homedir(), 'npm-cache') : join(homedir(), '.npm');
  const cache = join(serverEnvironment(target).npm_config_cache ?? usualCache, '_npx');
  const installs = listFolder(cache).flatMap((hash) =>
    Object.entries(asObject(manifestIn(join(cache, hash)).dependencies))
      .filter(([each, from]) => each === name || (spec.endsWith('.tgz') && asString(from)?.endsWith(basename(spec))))
      .map(([each]) => join(cache, hash, 'node_modules', each)),
  );
  const folders = [
    resolve(cwd, spec),
    ...(manifestIn(cwd).name === name ? [cwd] : []),
    join(cwd, 'node_modules', name),
    ...installs,
  ];
  // On Windows, npm writes a shim in place of a link.
  return [...(IS_WINDOWS ? [] : [join(cwd, 'node_modules/.bin', name)]), ...folders.flatMap(binOf)];
}

/** Finds a script whose test of `process.argv[1]` is false, because of a link or because a path is not a URL. */
function findMainGuard(target: CommandTarget, entryFile: string | undefined): Facts {
  const isNpx = /^npx(\.cmd)?$/.test(basename(target.command));
  const file = isNpx ? npxFiles(target, resolve(target.cwd ?? '.')).find((each) => isFile(each)) : entryFile;
  if (!file || !isFile(file)) return {};
  const [code, path] = [readSource(file) ?? '', realpathSync(file)];
  const compares = /(===?|endsWith\().{0,60}process\.argv\[1\]|process\.argv\[1\].{0,20}(===?|endsWith\()/.test(code);
  if (!compares || code.includes('realpath')) return {};
  if (PATH_AS_URL.test(code) && pathToFileURL(path).href !== `file://${path}`) return { urlGuard: path };
  return path !== file || (isNpx && !IS_WINDOWS) ? { mainGuard: path } : {};
}

/** `entryFile` is the script or the program that the command names. */
export async function nodeFacts(target: CommandTarget, entryFile: string | undefined, output: string): Promise<Facts> {
  return { nodeVersion: await nodeVersion(target, output), ...findMainGuard(target, entryFile) };
}
