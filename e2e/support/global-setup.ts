import { rmSync } from 'node:fs';
import { tempDir } from './paths.ts';

/** Gives a Vitest or Playwright run one folder for all its temporary files. */
export default function setup() {
  // mcp-inspect prints more in GitHub Actions. A test of that sets the variable itself.
  delete process.env.GITHUB_ACTIONS;
  // Tests read English, also on a Chinese machine. A test of the system's language removes this.
  process.env.MCP_INSPECT_LANG = 'en';
  const folder = tempDir();
  process.env.MCP_INSPECT_TEST_TMP = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
