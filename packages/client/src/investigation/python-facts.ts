import { constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Facts } from '@mcp-inspect/trace';
import { isFile } from '../stdio/find-command.ts';
import { listFolder, readSource, withParents } from './files.ts';

const VENV_PYTHON = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';

export function findVenv(folders: string[], currentPython?: string): string | undefined {
  const pythons = folders.flatMap((folder) => ['.venv', 'venv'].map((name) => join(folder, name, VENV_PYTHON)));
  const python = pythons.find((path) => isFile(path, constants.X_OK));
  return python && dirname(python) !== dirname(currentPython ?? '') ? python : undefined;
}

function sitePackages(python: string | undefined): string | undefined {
  if (!python) return undefined;
  const root = dirname(dirname(python));
  const folders = [join(root, 'Lib'), ...listFolder(join(root, 'lib')).map((name) => join(root, 'lib', name))];
  return folders.map((folder) => join(folder, 'site-packages')).find((folder) => existsSync(folder));
}

/** Whether site-packages lacks the module. An editable install puts only its metadata there. */
function lacksModule(python: string, module: string): boolean {
  const site = sitePackages(python);
  const top = module.split('.')[0]?.toLowerCase();
  return site !== undefined && !listFolder(site).some((name) => name.toLowerCase().split(/[.-]/)[0] === top);
}

/** A folder near the script from which the module can be imported. */
function findModuleFolder(module: string, nearbyFolders: string[]): string | undefined {
  const path = module.replaceAll('.', '/');
  const subfolders = nearbyFolders
    .slice(0, 1)
    .flatMap((folder) => listFolder(folder).map((name) => join(folder, name)));
  const hasModule = (folder: string) =>
    isFile(join(folder, `${path}.py`)) || listFolder(join(folder, path)).some((name) => name.endsWith('.py'));
  return [...nearbyFolders, ...subfolders].find(hasModule);
}

/** If the script creates a server but never runs it, returns the name of the SDK package that the script uses. */
function packageNeverRun(script: string | undefined): string | undefined {
  const code = readSource(script)?.replace(/^\s*#.*/gm, '') ?? '';
  if (!/^\w+ *= *(FastMCP|MCPServer)\(/m.test(code) || /\.(run\w*|\w+_app)\b/.test(code)) return undefined;
  return /^(from|import) fastmcp\b/m.test(code) ? 'fastmcp' : 'mcp';
}

interface PythonRun {
  /** The interpreter, unless a launcher such as uv chose it. */
  python?: string;
  /** Whether uv runs the project's own environment. */
  usesProject: boolean;
  script?: string;
  cwd: string;
  output: string;
}

export function pythonFacts({ python, usesProject, script, cwd, output }: PythonRun): Facts {
  const nearbyFolders = [...withParents(script ? dirname(script) : cwd), cwd];
  const module = [...output.matchAll(/No module named '?([\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*)/gu)].at(-1)?.[1];
  const venv = python && findVenv(nearbyFolders, python);
  const printedSite = /["(]((?:\/|[A-Za-z]:\\)[^"()\n]*?(?:site|dist)-packages)/.exec(output)?.[1];
  const site = printedSite ?? sitePackages(usesProject ? findVenv(withParents(cwd)) : python);
  const versionOf = (name: string) =>
    listFolder(site).flatMap((each) => new RegExp(`^${name}-(.+)\\.dist-info$`).exec(each)?.[1] ?? [])[0];
  return {
    venv: venv && !(module && lacksModule(venv, module)) ? venv : undefined,
    moduleFolder: module && findModuleFolder(module, nearbyFolders),
    mcpVersion: versionOf('mcp'),
    fastmcpVersion: versionOf('fastmcp'),
    neverRuns: packageNeverRun(script),
  };
}
