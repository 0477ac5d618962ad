// `npm run bench [-- CASE...]` measures mcp-inspect, the floor and the official Inspector side by side on one Node.
import { existsSync } from 'node:fs';
import { newerNode } from '../scripts/newer-node.mjs';
import { installAndBuild, node, succeeds } from '../scripts/steps.mjs';
import { OFFICIAL } from './contestants.mjs';

installAndBuild();
if (!existsSync(OFFICIAL.cli)) {
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  node([process.env.npm_execpath, 'install', '--prefix', OFFICIAL.folder, ...quiet, OFFICIAL.spec]);
}
process.exitCode = succeeds(newerNode(), ['bench/run.mjs', ...process.argv.slice(2)]) ? 0 : 1;
