import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** The file beside a trace while it is written. It holds the writer's process id. */
export const lockPath = (tracePath: string): string => `${tracePath}.lock`;

/** Where traces, drafts, tokens and recent targets are stored. Several processes share it. */
export class StateFolder {
  private readonly root: string;

  /** `owner` is the running process. */
  constructor(readonly owner: Pick<NodeJS.Process, 'env' | 'pid' | 'kill'>) {
    this.root = resolve(owner.env.MCP_INSPECT_HOME || envPaths('mcp-inspect', { suffix: '' }).data);
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  /** A lock that a killed process left behind does not count. */
  isBeingWritten(tracePath: string): boolean {
    try {
      const pid = Number(readFileSync(lockPath(tracePath), 'utf8'));
      // Signal 0 only asks whether the process exists.
      return pid > 0 && this.owner.kill(pid, 0);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'EPERM';
    }
  }
}
