// A stack trace is text from the server, and may name any file. Only source code in the server's folder is read.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { clip } from '@mcp-inspect/json';
import { type CommandTarget, maskGivenSecrets } from '@mcp-inspect/protocol';
import type { StackFrame } from '@mcp-inspect/trace';
import { sourcesOfCommand } from '../watch/named-files.ts';
import { isTooBroad } from '../watch/source-tree.ts';

const SOURCE = /\.([cm]?[jt]sx?|pyw?|go|rs|java|kt|scala|groovy|cs|fs)$/i;
/** On Windows, even looking at such a path contacts another machine. */
const NETWORK_PATH = /^[\\/]{2}/;
const MAX_FILE_BYTES = 2_000_000;
const MAX_LINE_LENGTH = 300;
const CONTEXT_LINES = 2;

export interface SourceExcerpt {
  path: string;
  firstLine: number;
  lines: string[];
  modifiedAt: number;
}

function realPath(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

/** The names that lead from a folder down to a path. Undefined if the path is outside it. */
function namesBelow(folder: string, path: string): string[] | undefined {
  const way = relative(folder, path);
  const names = way.split(sep);
  return isAbsolute(way) || names[0] === '..' ? undefined : names;
}

/** The folder of the server's script, and the working folder unless the script is somewhere else. */
export function serverFolders(target: CommandTarget): string[] {
  const { folders } = sourcesOfCommand(target);
  const cwd = realPath(resolve(target.cwd ?? '.'));
  const isProject = cwd && !isTooBroad(cwd) && folders.every((folder) => namesBelow(cwd, folder));
  return isProject ? [cwd, ...folders] : folders;
}

function isServerSource(folders: string[], path: string): boolean {
  return folders.some((folder) => {
    const names = namesBelow(folder, path);
    if (!names || names.some((name) => name.startsWith('.'))) return false;
    return SOURCE.test(path) && (names.length === 1 || !isTooBroad(folder));
  });
}

/** Java names only the file. Its package gives the folders. */
function possiblePaths({ file = '', name = '' }: StackFrame): string[] {
  const language = /^[\w$-]+\.(java|kt|scala|groovy)$/.exec(file)?.[1];
  if (!language) return [file];
  const inPackage = join(...name.split('.').slice(0, -2), file);
  return [join('src', 'main', language.replace('kt', 'kotlin'), inPackage), join('src', inPackage), inPackage, file];
}

/** The lines around a frame, if its file is the server's own source. */
export function readExcerpt(folders: string[], frame: StackFrame): SourceExcerpt | undefined {
  const { file, line } = frame;
  if (!file || !line || !SOURCE.test(file) || NETWORK_PATH.test(file)) return undefined;
  const path = folders
    .flatMap((folder) => possiblePaths(frame).flatMap((each) => realPath(resolve(folder, each)) ?? []))
    .find((each) => isServerSource(folders, each));
  if (!path) return undefined;
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const all = new TextDecoder().decode(readFileSync(path)).trimEnd().split(/\r?\n/);
    const firstLine = Math.max(1, line - CONTEXT_LINES);
    const lines = all
      .slice(firstLine - 1, line + CONTEXT_LINES)
      .map((text) => clip(maskGivenSecrets(text), MAX_LINE_LENGTH));
    return { path, firstLine, lines, modifiedAt: stats.mtimeMs };
  } catch {
    return undefined;
  }
}
