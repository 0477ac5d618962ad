import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import type { CommandTarget } from '@mcp-inspect/trace/target';
import { desktopEnvironment } from './desktop.ts';

const IS_WINDOWS = process.platform === 'win32';
const POLL_MS = 20;
const TERM_GRACE_MS = 1500;

/** These let a process drive the page's proxy, so no server gets them. */
const OWN_SECRETS = ['MCP_INSPECT_TOKEN', 'MCP_INSPECTOR_API_TOKEN', 'MCP_PROXY_AUTH_TOKEN'];

const living = new Set<number>();

/** False if nothing of the tree is left. */
export function signalTree(pid: number, signal: NodeJS.Signals | 0): boolean {
  if (IS_WINDOWS) {
    if (signal !== 0) spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    return false;
  }
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

process.on('exit', () => {
  for (const pid of living) signalTree(pid, 'SIGKILL');
});

export function serverEnvironment({ env, desktop }: CommandTarget): NodeJS.ProcessEnv {
  if (desktop) return { ...desktopEnvironment(), ...env };
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_SECRETS.includes(name));
  return { ...Object.fromEntries(inherited), ...env };
}

/** Starts a server in a process group of its own, so that whatever `npx` or `sh -c` starts can be ended with it. */
export async function startTree(target: CommandTarget): Promise<ChildProcessWithoutNullStreams> {
  // cross-spawn finds .cmd shims, and does nothing elsewhere.
  const start = IS_WINDOWS ? ((await import('cross-spawn')).default as typeof spawn) : spawn;
  const options = { cwd: target.cwd, env: serverEnvironment(target), detached: !IS_WINDOWS, windowsHide: true };
  const child = start(target.command, target.args, options);
  const { pid } = child;
  if (pid === undefined) throw await new Promise((resolve) => child.once('error', resolve));
  living.add(pid);
  return child;
}

/** TERM, then KILL for whatever stays. */
export async function endTree(child: ChildProcessWithoutNullStreams): Promise<void> {
  const pid = child.pid as number;
  // Windows finds a tree through its root, and may already have given a dead root's id to another process.
  const isOutOfReach = IS_WINDOWS && child.exitCode !== null;
  if (living.has(pid) && !isOutOfReach && signalTree(pid, 'SIGTERM')) {
    for (let waited = 0; waited < TERM_GRACE_MS && signalTree(pid, 0); waited += POLL_MS) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    signalTree(pid, 'SIGKILL');
  }
  living.delete(pid);
}
