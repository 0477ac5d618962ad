import { join } from 'node:path';
import { cliPath, tempDir } from './paths.ts';
import { needsPosix } from './posix.ts';
import { startProcess } from './process.ts';

/** Starts the built binary on a terminal, which `script` lends it. Both of its streams arrive on stdout. */
export function startOnTerminal(args: readonly string[], { home = tempDir(), env = {} } = {}) {
  needsPosix('a terminal from `script`');
  const argv = [process.execPath, cliPath, ...args];
  const line = argv.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
  const log = join(tempDir(), 'typescript');
  const words = process.platform === 'linux' ? ['-e', '-c', line, log] : [log, ...argv];
  return startProcess(['script', '-q', ...words], { env: { ...env, MCP_INSPECT_HOME: home } });
}
