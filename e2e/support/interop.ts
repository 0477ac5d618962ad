// For e2e/interop only: `npm test` must pass with neither Python nor ../shared.
import { existsSync } from 'node:fs';
import { installed } from './field.ts';
import { inRepo } from './paths.ts';

export function inShared(...parts: string[]): string {
  const path = inRepo('..', 'shared', ...parts);
  if (!existsSync(path)) throw new Error(`The interop tests need ${path}.`);
  return path;
}

/** A Python that has mcp 1.x and fastmcp. */
export const python = () => process.env.MCP_INSPECT_TEST_PYTHON || installed('python/mcp1/.venv/bin/python');

export const pythonServer = (file: string) => [python(), inShared('servers', file)];

/** Serves a file of ../shared/catalogs, such as `notion.json`. */
export const catalogServer = (file: string) => [
  process.execPath,
  inShared('servers', 'catalog-server.mjs'),
  inShared('catalogs', file),
];
