import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { serverEnvironment } from './environment.ts';
import { findCommand } from './find-command.ts';

const IS_WINDOWS = process.platform === 'win32';
const POLL_MS = 20;
const TERM_GRACE_MS = 1500;

/** Maps the pid at the root of each process tree to the function that stops its watchdog. */
const running = new Map<number, () => void>();

/** Windows has no signals, and ends a tree only through its root. */
function killWindowsTree(pid: number): void {
  // A host may start a tap with a PATH that lacks the system's folder.
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  const { status } = spawnSync(taskkill, ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
  // A policy may forbid taskkill. The root must still end, or whoever waits for it would wait for ever.
  if (status !== 0) process.kill(pid);
}

/** Returns false if no process of the tree is left. */
export function signalTree(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    if (!IS_WINDOWS) return process.kill(-pid, signal);
    if (signal !== 0) killWindowsTree(pid);
    return false;
  } catch {
    return false;
  }
}

process.on('exit', () => {
  for (const pid of running.keys()) signalTree(pid, 'SIGKILL');
});

/**
 * If mcp-inspect gets SIGKILL or SIGQUIT, it cannot clean up. So a separate shell waits until our pipe to it closes,
 * and then kills the server's process tree. Returns a function that stops that shell.
 */
function startWatchdog(pid: number): () => void {
  if (IS_WINDOWS) return () => {};
  const watcher = spawn('/bin/sh', ['-c', 'read _; kill -s KILL -- "-$0"', String(pid)], {
    detached: true,
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.on('error', () => {});
  return () => watcher.kill('SIGKILL');
}

/**
 * On Windows, Node cannot start a .cmd shim or a script, so cross-spawn is used, but only for those. It passes any
 * command that it cannot find (such as the Store's Python) to cmd.exe, and reports exit code 1 as a missing command.
 */
async function spawnerFor(target: CommandTarget): Promise<typeof spawn> {
  const file = IS_WINDOWS ? findCommand(target) : undefined;
  return file && !/\.(exe|com)$/i.test(file) ? ((await import('cross-spawn')).default as typeof spawn) : spawn;
}

/** Starts a server in a process group of its own, so that whatever `npx` or `sh -c` starts can be ended with it. */
export async function startTree(target: CommandTarget): Promise<ChildProcessWithoutNullStreams> {
  const start = await spawnerFor(target);
  const options = { cwd: target.cwd, env: serverEnvironment(target), detached: !IS_WINDOWS, windowsHide: true };
  const child = start(target.command, target.args, options);
  const { pid } = child;
  if (pid === undefined) throw await new Promise((resolve) => child.once('error', resolve));
  running.set(pid, startWatchdog(pid));
  return child;
}

/** TERM, then KILL for any process that is still running. */
export async function endTree(child: ChildProcessWithoutNullStreams): Promise<void> {
  const pid = child.pid as number;
  // `taskkill` finds the tree by its root's pid. If the root has exited, Windows may have given that pid to another
  // process.
  const mayHaveReusedPid = IS_WINDOWS && child.exitCode !== null;
  if (running.has(pid) && !mayHaveReusedPid && signalTree(pid, 'SIGTERM')) {
    for (let waited = 0; waited < TERM_GRACE_MS && signalTree(pid, 0); waited += POLL_MS) {
      await delay(POLL_MS);
    }
    signalTree(pid, 'SIGKILL');
  }
  running.get(pid)?.();
  running.delete(pid);
}
