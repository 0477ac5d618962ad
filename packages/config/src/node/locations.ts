// Where hosts keep their files on this machine.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { HOSTS, type Host } from '../hosts.ts';

export interface ConfigLocation {
  path: string;
  host?: Host;
  /** The project that the file belongs to, if it is a project's file. */
  workspace?: string;
  isUserFile: boolean;
  /** The folder of the Claude Code plugin that the file belongs to. */
  plugin?: string;
  /** People often put servers in this file, but the host does not read them from it. */
  isIgnored?: boolean;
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
  const { CODEX_HOME, CLINE_MCP_SETTINGS_PATH, GEMINI_CLI_HOME } = process.env;
  if (host === HOSTS.gemini && GEMINI_CLI_HOME) return [resolve(GEMINI_CLI_HOME, '.gemini/settings.json')];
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

function filesMatching(path: string): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  if (!name.startsWith('*')) return [path];
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  return names.filter((each) => each.endsWith(name.slice(1))).map((each) => join(folder, each));
}

function projectLocation(path: string, host: Host, workspace: string): ConfigLocation {
  const isPlugin = host === HOSTS['claude-code'] && existsSync(join(workspace, '.claude-plugin'));
  return { path, host, workspace, isUserFile: false, plugin: isPlugin ? workspace : undefined };
}

/** The files that exist: the project's, then the user's. */
export function findConfigFiles(cwd: string): ConfigLocation[] {
  const users = userLocations();
  const projects = projectFolders(cwd).flatMap((workspace) =>
    Object.values(HOSTS).flatMap((host) =>
      host.projectFiles
        .flatMap((file) => filesMatching(join(workspace, file)))
        .map((path) => projectLocation(path, host, workspace)),
    ),
  );
  const own = projects.filter(({ path }) => !users.some((user) => user.path === path));
  return [...own, ...users].filter(({ path }) => existsSync(path));
}

const HOST_BY_FILE_NAME: [RegExp, Host][] = [
  [/claude_desktop_config/, HOSTS['claude-desktop']],
  [/cline_mcp_settings/, HOSTS.cline],
  [/^\.(claude|mcp)\.json$/, HOSTS['claude-code']],
  [/^opencode\.jsonc?$/, HOSTS.opencode],
  [/^mcp_config\.json$/, HOSTS.windsurf],
];

/** Guesses the host from the file name, for when the folder is unknown or belongs to no host. */
export const hostByName = (name: string): Host | undefined =>
  HOST_BY_FILE_NAME.find(([pattern]) => pattern.test(name))?.[1];

/** Works out a file's host and project from its path. */
export function locateConfig(file: string): ConfigLocation {
  const path = resolve(file);
  const known = userLocations().find((location) => location.path === path);
  if (known) return known;
  if (/[\\/]\.claude[\\/](settings(\.local)?|\.?mcp)\.json$/.test(path))
    return { path, host: HOSTS['claude-code'], isUserFile: false, isIgnored: true };
  // A host's user file in an unusual place, such as in a copy of someone's home folder.
  const owner = Object.values(HOSTS).find(({ userFiles, projectFiles }) =>
    userFiles.some(
      (each) => !projectFiles.includes(each.slice(2)) && path.endsWith(join(each.replace(/^(~|<app>)/, ''))),
    ),
  );
  if (owner) return { path, host: owner, isUserFile: false };
  for (const host of Object.values(HOSTS)) {
    const ending = host.projectFiles
      .map((each) => sep + join(each.replace('*', () => basename(path, extname(path)))))
      .findLast((each) => path.endsWith(each));
    if (ending) return projectLocation(path, host, resolve(path.slice(0, 1 - ending.length)));
  }
  if (basename(dirname(path)) === '.claude-plugin')
    return projectLocation(path, HOSTS['claude-code'], dirname(dirname(path)));
  return { path, host: hostByName(basename(path)), isUserFile: false };
}
