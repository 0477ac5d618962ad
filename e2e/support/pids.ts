import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** The process of each start, from the file that a test server's --pid-file names. */
export const startedPids = (pidFile: string): number[] =>
  existsSync(pidFile) ? (readFileSync(pidFile, 'utf8').match(/^\d+/gm) ?? []).map(Number) : [];

/** A zombie counts as gone: in a container, nothing may be there to reap it. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    if (process.platform === 'win32') return true;
    if (existsSync('/proc/self')) return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}
