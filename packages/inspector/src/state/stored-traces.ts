import { rmSync, writeFileSync } from 'node:fs';
import type { TraceHeader } from '@mcp-inspect/trace';
import { TraceWriter } from '@mcp-inspect/trace/node';
import { lockPath, type StateFolder } from './state-folder.ts';

/** Writes a trace in the state folder, under a lock that tells other instances to follow it and not to delete it. */
export class StoredTraceWriter extends TraceWriter {
  constructor(
    private readonly folder: StateFolder,
    header: TraceHeader,
    id: string,
  ) {
    super(folder.path('traces', `${header.startedAt.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`), header, (path) =>
      writeFileSync(lockPath(path), String(folder.owner.pid), { mode: 0o600 }),
    );
  }

  override close(): void {
    super.close();
    if (this.folder.isBeingWritten(this.path)) rmSync(lockPath(this.path), { force: true });
  }
}
