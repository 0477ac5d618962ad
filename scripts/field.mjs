// The field tests come in lanes: one folder of e2e/field each, whose install.mjs fetches and builds what it needs.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, root } from './steps.mjs';

const LANES = join(root, 'e2e/field');

export const inCache = (...parts) => join(root, '.cache/field', ...parts);

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs one step of an install, and ends the install if it fails. `env` adds to the environment. */
export function run(command, args, { cwd = root, env } = {}) {
  const { status, error } = spawnSync(command, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 2, 2] });
  if (error?.code === 'ENOENT') {
    fail(`This lane needs ${command} on the PATH. Install it, or name other lanes: npm run test:field -- LANE`);
  }
  if (status !== 0) fail(`Failed: ${command} ${args.join(' ')}`);
}

/** The lanes that these words name, or all of them. */
export function chooseLanes(words) {
  const lanes = readdirSync(LANES).filter((name) => existsSync(join(LANES, name, 'install.mjs')));
  const unknown = words.filter((word) => !lanes.includes(word));
  if (unknown.length > 0) fail(`No such lane: ${unknown.join(', ')}. The lanes are ${lanes.join(', ')}.`);
  return words.length > 0 ? words : lanes;
}

export function installLane(lane) {
  console.error(`Installing the ${lane} lane.`);
  mkdirSync(inCache(), { recursive: true });
  node([join(LANES, lane, 'install.mjs')]);
}

/** Installs a lane's package-lock.json in the cache, unless it is there already. No package's script is run. */
export function installPackages(lane) {
  const lock = readFileSync(join(LANES, lane, 'package-lock.json'), 'utf8');
  const stamp = inCache(lane, 'installed.json');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  rmSync(stamp, { force: true });
  mkdirSync(inCache(lane), { recursive: true });
  for (const name of ['package.json', 'package-lock.json']) copyFileSync(join(LANES, lane, name), inCache(lane, name));
  // This keeps the locked versions too, and `npm ci` refuses a lock that lacks another platform's binaries.
  run('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], { cwd: inCache(lane) });
  writeFileSync(stamp, lock);
}

/**
 * Installs these versions from conda-forge in the lane's folder of the cache, unless they are there already.
 * `platform`, such as `win-64`, takes the builds for another system.
 */
export function installConda(lane, versions, platform) {
  const [prefix, packages] = [inCache(lane), Object.entries(versions)];
  const present = existsSync(join(prefix, 'conda-meta')) ? readdirSync(join(prefix, 'conda-meta')) : [];
  if (packages.every(([name, version]) => present.some((file) => file.startsWith(`${name}-${version}-`)))) return;
  const specs = packages.map(([name, version]) => `${name}=${version}`);
  const options = ['--prefix', prefix, '--channel', 'conda-forge', ...(platform ? ['--platform', platform] : [])];
  run('micromamba', ['create', '--yes', '--quiet', ...options, ...specs]);
}

/** Installs these packages of Debian's, unless they are there already. */
export function installDebian(packages) {
  const { stdout } = spawnSync('dpkg-query', ['--status', ...packages]);
  if (String(stdout).match(/^Status: .* installed$/gm)?.length === packages.length) return;
  const [command, ...prefix] = process.getuid?.() === 0 ? ['apt-get'] : ['sudo', 'apt-get'];
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  run(command, [...prefix, 'update', '--quiet'], { env });
  run(command, [...prefix, 'install', '--quiet', '--yes', '--no-install-recommends', ...packages], { env });
}
