import { setTimeout as sleep } from 'node:timers/promises';
import type { Translatable } from '@mcp-inspect/i18n';
import type { Sources } from './named-files.ts';
import type { FileChange, SourceWatcher } from './source-watcher.ts';

/** A watcher's first scan would compete with the start of the server and the page. It also finds the saves made before it. */
const FIRST_SCAN_DELAY_MS = 1000;

/** Replaces the watcher when sources are removed or created, such as when a build clears its output folder. */
export class SourceFollower {
  sources: Sources = { files: [], folders: [], anyFile: false };
  private watcher?: SourceWatcher;
  private readonly delay = new AbortController();
  private opening = sleep(FIRST_SCAN_DELAY_MS, undefined, { signal: this.delay.signal, ref: false }).catch(() => {});
  private isClosed = false;

  constructor(private readonly handlers: { onChange(change: FileChange): void; onOpen(): void }) {}

  get limit(): Translatable | undefined {
    return this.watcher?.limit;
  }

  follow(sources: Sources): void {
    const isSame = JSON.stringify(sources) === JSON.stringify(this.sources);
    if (this.isClosed || (isSame && !this.watcher?.hasLostRoot)) return;
    this.sources = sources;
    this.opening = this.opening.then(async () => {
      if (this.isClosed) return;
      const { watchSources } = await import('./source-watcher.ts');
      await this.closeWatcher();
      this.watcher = await watchSources(sources, this.handlers.onChange);
      this.handlers.onOpen();
    });
  }

  skipDelay(): void {
    this.delay.abort();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.skipDelay();
    await this.opening;
    await this.closeWatcher();
  }

  private async closeWatcher(): Promise<void> {
    const { watcher } = this;
    this.watcher = undefined;
    await watcher?.close();
  }
}
