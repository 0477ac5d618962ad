// Runs the client scenarios that each revision requires. Arguments narrow them by name: `npm run conformance -- auth/`.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { newerNode } from '../scripts/newer-node.mjs';
import { install, node, root } from '../scripts/steps.mjs';

const REVISIONS = ['2025-11-25', '2026-07-28'];
const here = join(root, 'conformance');
const suite = join(here, 'node_modules/@modelcontextprotocol/conformance');
// The suite needs Node 22 or later. Our client runs on the Node that runs this script.
const suiteNode = newerNode();
const work = join(root, '.cache/conformance');
const filters = process.argv.slice(2);

async function prepare() {
  install();
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  if (!existsSync(suite)) node([process.env.npm_execpath, 'ci', ...quiet], { cwd: here });
  rmSync(work, { recursive: true, force: true });
  const [{ build }, { bundleOptions }] = await Promise.all([
    import('rolldown'),
    import('../scripts/bundle-options.mjs'),
  ]);
  await build(bundleOptions({ dir: work }, 'conformance/client.ts'));
}

function required(revision) {
  const { parse } = createRequire(join(suite, 'package.json'))('yaml');
  const { client } = parse(readFileSync(join(suite, `requirements/${revision}.yaml`), 'utf8'));
  return client.filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
}

function passes(revision, scenario) {
  const command = `"${process.execPath}" client.js`;
  const args = ['client', '--command', command, '--scenario', scenario, '--spec-version', revision, '--force'];
  const env = { ...process.env, NO_COLOR: '1', MCP_INSPECT_HOME: join(work, 'state', revision, scenario) };
  const { status, stdout, stderr } = spawnSync(suiteNode, [join(suite, 'dist/index.js'), ...args], {
    cwd: work,
    env,
    encoding: 'utf8',
  });
  // A scenario that was skipped, or that checked nothing, also exits with 0.
  const checks = /Passed: [1-9]\d*\/\d+, 0 failed, 0 warnings/.exec(stdout + stderr)?.[0];
  const passed = status === 0 && checks !== undefined;
  console.log(`${passed ? 'pass' : 'FAIL'}  ${revision}  ${scenario}`);
  if (!passed) console.log(stdout, stderr);
  return passed;
}

await prepare();
// One at a time: all at once they time out on a small machine.
const counts = REVISIONS.map((revision) => {
  const scenarios = required(revision);
  return { revision, total: scenarios.length, passed: scenarios.filter((each) => passes(revision, each)).length };
});
console.log(counts.map(({ revision, passed, total }) => `${passed} of ${total} for ${revision}`).join(', '));
process.exitCode = counts.every(({ passed, total }) => passed === total) && counts.some(({ total }) => total) ? 0 : 1;
