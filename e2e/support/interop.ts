// For e2e/interop only: `npm test` must pass with neither Python nor ../shared.
import { existsSync } from 'node:fs';
import { inRepo } from './paths.ts';

export function inShared(...parts: string[]): string {
  const path = inRepo('..', 'shared', ...parts);
  if (!existsSync(path)) throw new Error(`The interop tests need ${path}.`);
  return path;
}

export function python(): string {
  const interpreter = process.env.MCP_INSPECT_TEST_PYTHON;
  if (!interpreter) throw new Error('Set MCP_INSPECT_TEST_PYTHON to a Python that has the mcp and fastmcp packages.');
  return interpreter;
}

export const pythonServer = (file: string) => [python(), inShared('servers', file)];

/** Serves a file of ../shared/catalogs, such as `notion.json`. */
export const catalogServer = (file: string) => [
  process.execPath,
  inShared('servers', 'catalog-server.mjs'),
  inShared('catalogs', file),
];
