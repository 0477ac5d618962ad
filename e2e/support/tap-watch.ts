import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from './folders.ts';
import { cliPath, inRepo, tempDir } from './paths.ts';

/** A server's source in a folder of its own, and the config entry that runs it behind `tap --watch`. */
export function watchedServer(source: string, name = 'server.mjs', runner = [process.execPath]) {
  const [folder, home] = [folderWith({ [name]: source }), tempDir()];
  const path = join(folder, name);
  symlinkSync(inRepo('node_modules'), join(folder, 'node_modules'), 'junction');
  return {
    home,
    path,
    entry: {
      command: process.execPath,
      args: [cliPath, 'tap', '--watch', '--', ...runner, path],
      env: { MCP_INSPECT_HOME: home },
    },
    /** Saves the first source with these replacements. */
    save: (...edits: [before: string, after: string][]) =>
      writeFileSync(
        path,
        edits.reduce((text, [before, after]) => text.replace(before, after), source),
      ),
  };
}

export const RELOADED_SERVER = readFileSync(inRepo('e2e/servers/reloaded-server.mjs'), 'utf8');
export const ADD_TOOL: [string, string] = [
  '// More tools',
  "server.registerTool('wave', described, () => text('Hi'));",
];
export const BREAK: [string, string] = ['// More tools', 'const = 1;'];
