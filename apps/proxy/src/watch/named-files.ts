import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { CommandTarget } from '@mcp-inspect/trace/target';

/** Files that are watched whatever git says of them, and folders whose source is watched. All are real paths. */
export interface Sources {
  files: string[];
  folders: string[];
  /** Whether all files in the folders count, or only code. */
  anyFile: boolean;
}

const CODE = /\.([cm]?[jt]sx?|pyw?|go|rs|rb|php|java|kts?|scala|cs|fs|swift|dart|exs?|lua|sh|ps1|jar|dll)$/i;
const RUNNER = /^(node|tsx|ts-node|bun|deno|npm|pnpm|yarn|py|python[\d.]*|uv|poetry|pdm|pipenv|go|cargo|dotnet)$/i;
const MANIFESTS = ['package.json', 'deno.json', 'pyproject.toml', 'go.mod', 'Cargo.toml'];
const FOLDER_FLAG = /^(--directory|--prefix|--cwd|-C)$/;

export const isCode = (path: string): boolean => CODE.test(path);

function kindOf(path: string): 'file' | 'folder' | undefined {
  if (!existsSync(path)) return undefined;
  const stats = statSync(path);
  return stats.isDirectory() ? 'folder' : stats.isFile() ? 'file' : undefined;
}

const realPaths = (paths: string[], kind: 'file' | 'folder') => [
  ...new Set(paths.filter((path) => kindOf(path) === kind).map((path) => realpathSync(path))),
];

function moduleFiles(name: string): string[] {
  const path = name.replaceAll('.', '/');
  return ['.', 'src'].flatMap((base) => [join(base, `${path}.py`), join(base, path, '__main__.py')]);
}

/** What a command line says of where its server's source is. A folder among the arguments is data, and is left out. */
export function sourcesOfCommand({ command, args, cwd = '.' }: CommandTarget): Sources {
  const words = args.flatMap((arg) => /^(-[^=]+)=(.*)$/s.exec(arg)?.slice(1) ?? arg);
  const base = resolve(cwd, words.find((_, index) => FOLDER_FLAG.test(words[index - 1] ?? '')) ?? '.');
  const isRunner = RUNNER.test(basename(command).replace(/\.(exe|cmd)$/i, ''));
  const named = words.flatMap((word, index) =>
    // FastMCP names an object in a file as `server.py:mcp`.
    words[index - 1] === '-m' ? moduleFiles(word) : word.replace(/(?<=\.py):\w+$/, ''),
  );
  if (!isRunner && basename(command) !== command) named.push(resolve(cwd, command));
  const files = realPaths(
    named.map((word) => resolve(base, word)),
    'file',
  );
  const folders = [...new Set(files.filter(isCode).map((file) => dirname(file)))];
  const runsProject = isRunner && folders.length === 0 && MANIFESTS.some((name) => existsSync(join(base, name)));
  return { files, folders: runsProject ? [realpathSync(base)] : folders, anyFile: false };
}

export const sourcesOfPaths = (paths: string[]): Sources => ({
  files: realPaths(paths, 'file'),
  folders: realPaths(paths, 'folder'),
  anyFile: true,
});
