import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorText, msg, type Translatable } from '@mcp-inspect/i18n';
import { watch } from 'chokidar';
import type { Sources } from './named-files.ts';
import { removedAt } from './scan-sources.ts';
import { SourceTree } from './source-tree.ts';

export interface FileChange {
  path: string;
  /** When it changed, in ms since 1970. */
  at: number;
  isNew: boolean;
}

export interface SourceWatcher {
  /** What is not watched, and why. */
  readonly limit?: Translatable;
  /** A root folder was removed. This watcher will not notice if it is created again. */
  readonly hasLostRoot: boolean;
  close(): Promise<void>;
}

/**
 * A mounted disk may use another clock, so a file's timestamp is trusted only if it is this close to the current time.
 */
const TRUSTED_LAG_MS = 1000;

/**
 * Reports each change. On start, it also reports each file's last change, and each of `sources.files` that is gone, so
 * that a change during startup is not missed.
 */
export async function watchSources(sources: Sources, onChange: (change: FileChange) => void): Promise<SourceWatcher> {
  const tree = new SourceTree(sources);
  let isReady = false;
  let hasLostRoot = false;
  let failure: Translatable | undefined;
  const watcher = watch(tree.roots, {
    // Recursive watching, the default on macOS and Windows, would report all of node_modules.
    backend: 'native',
    alwaysStat: true,
    ignorePermissionErrors: true,
    ignored: (path, stats) =>
      stats !== undefined && !(stats.isDirectory() ? tree.hasFolder(resolve(path)) : tree.hasFile(resolve(path))),
  });
  watcher.on('error', (error) => {
    failure = msg('watch.failed', 'Saves may be missed: {reason}.', { reason: errorText(error) });
  });
  watcher.on('all', (event, path, stats) => {
    hasLostRoot ||= event === 'unlinkDir' && sources.folders.includes(path);
    if (event === 'addDir' || event === 'unlinkDir') return;
    const now = Date.now();
    const fileTime = stats?.ctimeMs ?? now;
    if (event === 'add' && !isReady) {
      if (fileTime <= now) onChange({ path, at: fileTime, isNew: false });
    } else onChange({ path, at: Math.abs(now - fileTime) < TRUSTED_LAG_MS ? fileTime : now, isNew: event === 'add' });
  });
  if (tree.roots.length > 0) await new Promise<void>((ready) => watcher.once('ready', ready));
  isReady = true;
  for (const path of sources.files) if (!existsSync(path)) onChange({ path, at: removedAt(path), isNew: false });
  return {
    get limit() {
      return failure ?? tree.limit;
    },
    get hasLostRoot() {
      return hasLostRoot;
    },
    close: () => watcher.close(),
  };
}
