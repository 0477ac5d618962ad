// Steps shared by `npm start` and `npm test`. This runs before anything is installed, so it imports only Node.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export const succeeds = (command, args, options) =>
  spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;

/** Runs Node, and ends this script too if that fails. */
export function node(args, options) {
  if (!succeeds(process.execPath, args, options)) process.exit(1);
}

// Progress goes to stderr, so that `npm start --silent -- list --json …` prints only its result.
const ONTO_STDERR = { stdio: ['ignore', 2, 2] };

function isInstalled() {
  const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');
}

export function install() {
  if (!isInstalled()) {
    // npm names its own script, which spares Windows a shell to run npm.cmd.
    const npm = process.env.npm_execpath;
    if (!npm) throw new Error('Run this through npm, or run `npm install` first.');
    // Without --ignore-scripts, `prepare` would build a second time.
    node([npm, 'install', '--include=dev', '--ignore-scripts', '--no-save', '--no-audit', '--no-fund'], ONTO_STDERR);
  }
}

export function installAndBuild() {
  install();
  node(['scripts/build.mjs'], ONTO_STDERR);
}
