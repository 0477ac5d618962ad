import { watchFile } from 'node:fs';
import { resolve } from 'node:path';
import { FILE_NAME, parseCallsFile, type SavedCall } from '@mcp-inspect/calls/file';
import { changeCallsFile, readOrStart } from '@mcp-inspect/calls/node/calls-file';

const POLL_MS = 500;

/** The saved calls of the working folder, which the user may edit by hand at any time. */
export class WatchedFile {
  readonly path = resolve(FILE_NAME);
  private parsed?: { text: string; calls: SavedCall[] };

  constructor(private readonly changed: () => void) {
    // Polling one path sees atomic saves, and a file that does not exist yet.
    watchFile(this.path, { interval: POLL_MS, persistent: false }, changed);
  }

  calls(): SavedCall[] {
    const text = readOrStart(this.path);
    if (this.parsed?.text !== text) this.parsed = { text, calls: parseCallsFile(text).calls };
    return this.parsed.calls;
  }

  change(edit: (text: string) => string): void {
    changeCallsFile(this.path, edit);
    this.changed();
  }
}
