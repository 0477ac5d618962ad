import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** A path in the state folder. */
export function statePath(...parts: string[]): string {
  return join(resolve(process.env.MCP_INSPECT_HOME || envPaths('mcp-inspect', { suffix: '' }).data), ...parts);
}
