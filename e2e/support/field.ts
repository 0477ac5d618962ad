// For e2e/field and e2e/interop only: what the lanes' install.mjs files put in .cache/field.
import { existsSync } from 'node:fs';
import { inRepo } from './paths.ts';

export function installed(...parts: string[]): string {
  const path = inRepo('.cache/field', ...parts);
  if (!existsSync(path)) throw new Error(`${path} is missing. npm run test:field installs it.`);
  return path;
}

/** mcp1 also has fastmcp 3, the last that is built on it. */
export type PythonSdk = 'mcp1' | 'mcp2' | 'fastmcp';

/** The argv of `uv run`, in a project that has this SDK. */
export const uvRun = (sdk: PythonSdk, ...args: string[]) => [
  installed('uv/bin/uv'),
  'run',
  '--project',
  installed('python', sdk),
  ...args,
];
