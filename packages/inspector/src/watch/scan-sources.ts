import { type Dirent, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Sources } from './named-files.ts';
import { SourceTree } from './source-tree.ts';

/** Undefined if the path cannot be read. */
function changedAt(path: string): number | undefined {
  try {
    return statSync(path).ctimeMs;
  } catch {
    return undefined;
  }
}

/** A removal changes the folder that held the file. */
export const removedAt = (path: string): number =>
  changedAt(dirname(path)) ?? (dirname(path) === path ? 0 : removedAt(dirname(path)));

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** When each watched file last changed. It reads the disk now, so it knows of a save that no watcher has reported yet. */
export function scanSources(sources: Sources): Map<string, number> {
  const tree = new SourceTree(sources);
  const times = new Map<string, number>();
  function addFile(path: string): void {
    const at = tree.hasFile(path) ? changedAt(path) : undefined;
    if (at !== undefined) times.set(path, at);
  }
  function addFolder(folder: string): void {
    if (!tree.hasFolder(folder)) return;
    for (const entry of entriesOf(folder)) (entry.isDirectory() ? addFolder : addFile)(join(folder, entry.name));
  }
  sources.folders.forEach(addFolder);
  sources.files.forEach(addFile);
  return times;
}
