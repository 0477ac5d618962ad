import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { CommandTarget } from '@mcp-inspect/protocol';

/** `files` are watched even if git ignores them. In `folders`, only source files are watched. All are real paths. */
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

function realPaths(paths: string[], test: 'isFile' | 'isDirectory'): string[] {
  const found = paths.flatMap((path) => {
    try {
      return statSync(path)[test]() ? realpathSync(path) : [];
    } catch {
      return [];
    }
  });
  return [...new Set(found)];
}

function moduleFiles(name: string): string[] {
  const path = name.replaceAll('.', '/');
  return ['.', 'src'].flatMap((base) => [join(base, `${path}.py`), join(base, path, '__main__.py')]);
}

/** Finds a server's source from its command line. A folder among the arguments is treated as data, and is left out. */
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
    'isFile',
  );
  const folders = [...new Set(files.filter(isCode).map((file) => dirname(file)))];
  const runsProject = isRunner && folders.length === 0 && MANIFESTS.some((name) => existsSync(join(base, name)));
  return { files, folders: runsProject ? realPaths([base], 'isDirectory') : folders, anyFile: false };
}

export const sourcesOfPaths = (paths: string[]): Sources => ({
  files: realPaths(paths, 'isFile'),
  folders: realPaths(paths, 'isDirectory'),
  anyFile: true,
});
