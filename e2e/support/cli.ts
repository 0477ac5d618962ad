import { homeAt } from './folders.ts';
import { cliPath, tempDir } from './paths.ts';
import { type ProcessOptions, type Running, startProcess, whenReady } from './process.ts';

export interface CliOptions extends ProcessOptions {
  /** The state folder, to share one between runs. A new empty one unless given. */
  home?: string;
  /** Another copy of the binary, such as an installed one. */
  cli?: string;
}

export interface Inspector extends Running {
  link: string;
  origin: string;
  token: string;
  home: string;
}

/** Starts the built binary with its stdin open, for tests that talk to it or send it signals. */
export function startCli(args: readonly string[], options: CliOptions = {}) {
  const { cli = cliPath, cwd } = options;
  const home = options.home ?? options.env?.MCP_INSPECT_HOME ?? tempDir();
  const env = { MCP_INSPECT_TOKEN: undefined, ...options.env, MCP_INSPECT_HOME: home };
  return { ...startProcess([process.execPath, cli, ...args], { cwd, env }), home };
}

/** Runs the built binary to its end: `await runCli(['list', 'tools', '--', ...targets.demo])`. */
export function runCli(args: readonly string[], options: CliOptions & { input?: string | Uint8Array } = {}) {
  const running = startCli(args, options);
  running.process.stdin.end(options.input);
  return running.finished;
}

/** Serves the page on a free port, unless `args` names one, and resolves once its link is printed. */
export async function startInspector(args: readonly string[] = [], options: CliOptions = {}): Promise<Inspector> {
  const pageFlags = ['--no-open', '--port', '0'];
  const argv = args[0] === 'open' ? ['open', ...pageFlags, ...args.slice(1)] : [...pageFlags, ...args];
  const running = startCli(argv, { ...options, env: { ...homeAt(tempDir()), ...options.env } });
  const [link, origin = '', token = ''] = await whenReady(
    running,
    'stdout',
    /(http:\/\/[^\s/]+)\/\S*#\S*?token=([^\s&]+)\S*(?=\s)/,
  );
  return { ...running, link, origin, token };
}
