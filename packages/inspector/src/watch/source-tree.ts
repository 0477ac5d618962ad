import { opendirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, relative, sep } from 'node:path';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { type GitIgnores, ignoresAbove, isIgnored, withIgnoresOf } from './git-ignores.ts';
import { isCode, type Sources } from './named-files.ts';

const MAX_FOLDERS = 300;
const MAX_FOLDER_ENTRIES = 2000;
const MAX_ENTRIES = 10_000;
const SKIPPED_FOLDER = /^(\..*|node_modules|__pycache__|site-packages|vendor)$/;
/** Entries that identify a folder as a Python environment or a build cache, whatever the folder's name. */
const GENERATED_FOLDER_MARKERS = ['pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG'];
const NEVER_SOURCE =
  /(\.(log|jsonl|pid|lock|tmp|sw[a-p]|pyc|(db|sqlite3?)(-\w+)?)|mcp-inspect\.json[\w.-]*|~|___jb_\w+___)$/i;

/** Reads at most MAX_FOLDER_ENTRIES + 1 names, which is enough to detect a folder that is too large. */
function listNames(folder: string): string[] | undefined {
  const names: string[] = [];
  try {
    const listing = opendirSync(folder, { bufferSize: 256 });
    while (names.length <= MAX_FOLDER_ENTRIES) {
      const entry = listing.readSync();
      if (!entry) break;
      names.push(entry.name);
    }
    listing.closeSync();
    return names;
  } catch {
    return undefined;
  }
}

/**
 * The temporary folder, the home folder and its parents hold too many unrelated files to watch. `relative` ignores case
 * on Windows, where VS Code writes `c:\Users` for `C:\Users`.
 */
export const isTooBroad = (folder: string): boolean =>
  relative(tmpdir(), folder) === '' ||
  relative(homedir(), folder)
    .split(sep)
    .every((name) => name === '' || name === '..');

/** Decides which files and folders to watch as the watcher finds them, and applies the size limits. */
export class SourceTree {
  /** Says which folders are not watched, although they may contain source. */
  limit?: Translatable;
  private readonly folders = new Map<string, GitIgnores | undefined>();
  private watched = 0;
  private entries = 0;

  constructor(private readonly sources: Sources) {
    for (const folder of sources.folders) this.folders.set(folder, this.tryAddFolder(folder, ignoresAbove(folder)));
  }

  get roots(): string[] {
    const { files, folders } = this.sources;
    const open = folders.filter((folder) => this.folders.get(folder));
    return [...open, ...files.filter((file) => !open.includes(dirname(file)))];
  }

  hasFile(path: string): boolean {
    const { files, anyFile } = this.sources;
    if (files.includes(path)) return anyFile || !NEVER_SOURCE.test(path);
    const ignores = this.folders.get(dirname(path));
    const isSource = !basename(path).startsWith('.') && (anyFile ? !NEVER_SOURCE.test(path) : isCode(path));
    return ignores !== undefined && isSource && !isIgnored(ignores, path, false);
  }

  hasFolder(path: string): boolean {
    if (!this.folders.has(path)) {
      const outer = this.folders.get(dirname(path));
      if (!outer || SKIPPED_FOLDER.test(basename(path)) || isIgnored(outer, path, true)) return false;
      if (!this.sources.anyFile && isTooBroad(dirname(path)))
        this.limit ??= msg('watch.subfolders-skipped', 'Folders in {folder} are not watched.', {
          folder: dirname(path),
        });
      else this.folders.set(path, this.tryAddFolder(path, outer));
    }
    return this.folders.get(path) !== undefined;
  }

  private tryAddFolder(folder: string, outer: GitIgnores): GitIgnores | undefined {
    if (this.watched >= MAX_FOLDERS || this.entries >= MAX_ENTRIES) {
      this.limit = msg(
        'watch.too-many-folders',
        'Only the first {count, plural, one {# folder is} other {# folders are}} watched.',
        { count: this.watched },
      );
      return undefined;
    }
    const names = listNames(folder);
    const isRoot = this.sources.folders.includes(folder);
    if (!names || (!isRoot && GENERATED_FOLDER_MARKERS.some((marker) => names.includes(marker)))) return undefined;
    if (names.length > MAX_FOLDER_ENTRIES) {
      this.limit ??= msg(
        'watch.folder-too-large',
        '{folder} holds more than {max, number} files, and is not watched.',
        { folder, max: MAX_FOLDER_ENTRIES },
      );
      return undefined;
    }
    this.watched++;
    this.entries += names.length;
    return names.includes('.gitignore') ? withIgnoresOf(folder, outer) : outer;
  }
}
