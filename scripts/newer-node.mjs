// The conformance suite and the official Inspector need a newer Node than mcp-inspect does.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root, succeeds } from './steps.mjs';

/** This Node if it is 22.19 or later, else Node 24 from conda-forge, installed once in .cache/. */
export function newerNode() {
  if (process.versions.node.localeCompare('22.19', 'en', { numeric: true }) >= 0) return process.execPath;
  const prefix = join(root, '.cache/node');
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=24'];
  if (existsSync(node) || succeeds('micromamba', create, { stdio: ['ignore', 2, 2] })) return node;
  console.error('This needs Node 22.19 or later. Run it with one, or install micromamba, which can fetch one.');
  process.exit(1);
}
