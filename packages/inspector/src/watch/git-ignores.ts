import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';

/** The .gitignore files that apply in a folder, the nearest first. */
export type GitIgnores = { folder: string; rules: Ignore }[];

export function withIgnoresOf(folder: string, outer: GitIgnores): GitIgnores {
  try {
    const text = new TextDecoder().decode(readFileSync(join(folder, '.gitignore')));
    return [{ folder, rules: ignore({ allowRelativePaths: true }).add(text) }, ...outer];
  } catch {
    return outer;
  }
}

export function isIgnored(ignores: GitIgnores, path: string, isFolder: boolean): boolean {
  for (const { folder, rules } of ignores) {
    const { ignored, unignored } = rules.test(relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules of parent folders in the repository. Rules that ignore `start` itself, such as `dist`, are left out. */
export function ignoresAbove(start: string): GitIgnores {
  const above: string[] = [];
  for (let folder = start; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
    if (folder === dirname(folder)) return [];
    above.push(dirname(folder));
  }
  return above.flatMap((folder) => withIgnoresOf(folder, [])).filter((each) => !isIgnored([each], start, true));
}
