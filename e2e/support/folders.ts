import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from './paths.ts';
import { needsPosix } from './posix.ts';

/** A new folder with these files. What is not text or bytes is written as JSON, and a `#!` script can be run. */
export function folderWith(files: Record<string, unknown>): string {
  const folder = realpathSync(tempDir());
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    const mode = typeof content === 'string' && content.startsWith('#!') ? 0o755 : 0o644;
    if (mode === 0o755) needsPosix('scripts with a #! line');
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content, null, 2), { mode });
  }
  return folder;
}

/** The variables by which hosts' files are looked for in `home`, and not among those of whoever runs the tests. */
export const homeAt = (home: string) => ({
  HOME: home,
  USERPROFILE: home,
  APPDATA: join(home, '.config'),
  LOCALAPPDATA: home,
  XDG_CONFIG_HOME: undefined,
  CODEX_HOME: undefined,
  GEMINI_CLI_HOME: undefined,
  CLINE_MCP_SETTINGS_PATH: undefined,
});
