import type { Translatable } from '@mcp-inspect/i18n';
import type { Sources } from './named-files.ts';
import type { FileChange, SourceWatcher } from './source-watcher.ts';

/** Replaces the watcher when sources are removed or created, such as when a build clears its output folder. */
export class SourceFollower {
  sources: Sources = { files: [], folders: [], anyFile: false };
  private watcher?: SourceWatcher;
  private opening?: Promise<unknown>;
  private isClosed = false;

  constructor(private readonly handlers: { onChange(change: FileChange): void; onOpen(): void }) {}

  get limit(): Translatable | undefined {
    return this.watcher?.limit;
  }

  follow(sources: Sources): void {
    const isSame = JSON.stringify(sources) === JSON.stringify(this.sources);
    if (this.isClosed || (isSame && !this.watcher?.hasLostRoot)) return;
    this.sources = sources;
    this.opening = Promise.all([import('./source-watcher.ts'), this.opening]).then(async ([{ watchSources }]) => {
      await this.closeWatcher();
      this.watcher = await watchSources(sources, this.handlers.onChange);
      this.handlers.onOpen();
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.opening;
    await this.closeWatcher();
  }

  private async closeWatcher(): Promise<void> {
    const { watcher } = this;
    this.watcher = undefined;
    await watcher?.close();
  }
}
