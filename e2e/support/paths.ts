import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repoRoot = fileURLToPath(new URL('../..', import.meta.url));
export const inRepo = (...parts: string[]) => join(repoRoot, ...parts);
export const cliPath = inRepo('dist/cli.js');

/** A new empty folder outside the checkout. The global setup removes it when the run ends. */
export const tempDir = () =>
  realpathSync(mkdtempSync(join(process.env.MCP_INSPECT_TEST_TMP ?? tmpdir(), 'mcp-inspect-')));
