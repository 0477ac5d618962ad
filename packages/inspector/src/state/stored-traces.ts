import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { TraceHeader } from '@mcp-inspect/trace/format';
import { TraceWriter } from '@mcp-inspect/trace/node/trace-writer';
import { statePath } from './home.ts';

/** Beside a trace of the state folder while it is written. It holds the writer's process id. */
export const lockPath = (tracePath: string): string => `${tracePath}.lock`;

/** A lock that a killed process left behind does not count. */
export function isBeingWritten(tracePath: string): boolean {
  try {
    const pid = Number(readFileSync(lockPath(tracePath), 'utf8'));
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Writes a trace in the state folder, under a lock that tells other instances to follow it and not to delete it. */
export class StoredTraceWriter extends TraceWriter {
  constructor(header: TraceHeader, id: string) {
    super(statePath('traces', `${header.startedAt.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`), header);
  }

  protected override beforeCreating(): void {
    writeFileSync(lockPath(this.path), String(process.pid), { mode: 0o600 });
  }

  override close(): void {
    super.close();
    if (isBeingWritten(this.path)) rmSync(lockPath(this.path), { force: true });
  }
}
