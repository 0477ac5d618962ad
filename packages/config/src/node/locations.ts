// Where hosts keep their files on this machine.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { HOSTS, type Host } from '../hosts.ts';

export interface ConfigLocation {
  path: string;
  host?: Host;
  /** The project that the file belongs to, if it is a project's file. */
  workspace?: string;
  isUserFile: boolean;
}

function appFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support');
  const named = process.platform === 'win32' ? process.env.APPDATA : process.env.XDG_CONFIG_HOME;
  return named || join(homedir(), process.platform === 'win32' ? 'AppData/Roaming' : '.config');
}

function storePackageFiles(): string[] {
  const packages = join(process.env.LOCALAPPDATA ?? '', 'Packages');
  if (!process.env.LOCALAPPDATA || !existsSync(packages)) return [];
  return readdirSync(packages)
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => join(packages, name, 'LocalCache/Roaming/Claude/claude_desktop_config.json'));
}

function userFilesOf(host: Host): string[] {
  const { CODEX_HOME, CLINE_MCP_SETTINGS_PATH } = process.env;
  if (host === HOSTS.codex && CODEX_HOME) return [resolve(CODEX_HOME, 'config.toml')];
  if (host === HOSTS.cline && CLINE_MCP_SETTINGS_PATH) return [resolve(CLINE_MCP_SETTINGS_PATH)];
  const usual = host.userFiles.map((file) => resolve(file.replace(/^~/, homedir).replace(/^<app>/, appFolder)));
  return host === HOSTS['claude-desktop'] ? [...storePackageFiles(), ...usual] : usual;
}

const userLocations = (): ConfigLocation[] =>
  Object.values(HOSTS).flatMap((host) => userFilesOf(host).map((path) => ({ path, host, isUserFile: true })));

/** The working folder and those above it, up to the repository's root. */
function projectFolders(cwd: string): string[] {
  const folders = [cwd];
  for (let folder = cwd; !existsSync(join(folder, '.git')); folders.push(folder)) {
    if (dirname(folder) === folder) return [cwd];
    folder = dirname(folder);
  }
  return folders;
}

/** The files that exist: the project's, then the user's. */
export function findConfigFiles(cwd: string): ConfigLocation[] {
  const users = userLocations();
  const projects = projectFolders(cwd).flatMap((workspace) =>
    Object.values(HOSTS).flatMap((host) =>
      host.projectFiles.map((file) => ({ path: join(workspace, file), host, workspace, isUserFile: false })),
    ),
  );
  const own = projects.filter(({ path }) => !users.some((user) => user.path === path));
  return [...own, ...users].filter(({ path }) => existsSync(path));
}

const HOST_BY_FILE_NAME: [RegExp, Host][] = [
  [/claude_desktop_config/, HOSTS['claude-desktop']],
  [/cline_mcp_settings/, HOSTS.cline],
  [/^\.claude\.json$/, HOSTS['claude-code']],
  [/^mcp_config\.json$/, HOSTS.windsurf],
];

/** Works out a file's host and project from its path. */
export function locateConfig(file: string): ConfigLocation {
  const path = resolve(file);
  const known = userLocations().find((location) => location.path === path);
  if (known) return known;
  for (const host of Object.values(HOSTS)) {
    const ending = host.projectFiles.map((each) => sep + join(each)).findLast((each) => path.endsWith(each));
    if (ending) return { path, host, workspace: resolve(path.slice(0, 1 - ending.length)), isUserFile: false };
  }
  return { path, host: HOST_BY_FILE_NAME.find(([name]) => name.test(basename(path)))?.[1], isUserFile: false };
}
