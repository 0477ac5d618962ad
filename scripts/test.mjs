// Installs, builds, finds a browser, then runs Vitest and Playwright. --quick, --interop and --field choose others.
import { chooseLanes, installLane } from './field.mjs';
import { installAndBuild, succeeds } from './steps.mjs';

const VITEST = 'node_modules/vitest/vitest.mjs';
const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';

const lanes = process.argv[2] === '--field' ? chooseLanes(process.argv.slice(3)) : [];
const laneFolders = lanes.map((lane) => `e2e/field/${lane}/`);

const SUITES = {
  full: [
    [VITEST, 'run', '--project=unit', '--project=contract', '--project=cli'],
    [PLAYWRIGHT, 'test', '--project=page'],
  ],
  quick: [
    [VITEST, 'run', '--project=unit', '--project=contract'],
    [PLAYWRIGHT, 'test', '--project=page', 'main-job.spec.ts'],
  ],
  interop: [
    [VITEST, 'run', '--project=interop'],
    [PLAYWRIGHT, 'test', '--project=interop'],
  ],
  // A lane may have tests for only one of the runners.
  field: [
    [VITEST, 'run', '--project=field', '--passWithNoTests', ...laneFolders],
    [PLAYWRIGHT, 'test', '--project=field', '--pass-with-no-tests', ...laneFolders],
  ],
};

function installDebianChromium() {
  const [command, ...prefix] = process.getuid() === 0 ? ['apt-get'] : ['sudo', 'apt-get'];
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  if (!succeeds('apt-get', ['--version'], { stdio: 'ignore' })) return;
  console.error("Playwright's download failed. Installing the chromium package with apt-get.");
  succeeds(command, [...prefix, 'update'], { env });
  succeeds(command, [...prefix, 'install', '--yes', '--no-install-recommends', 'chromium'], { env });
}

async function ensureBrowser() {
  const { findBrowser } = await import('./browser.mjs');
  if (findBrowser()) return;
  console.error('Found no Chrome or Chromium, so installing one.');
  const downloaded = succeeds(process.execPath, [PLAYWRIGHT, 'install', '--no-shell', 'chromium']);
  if (!downloaded && process.platform === 'linux') installDebianChromium();
  if (findBrowser()) return;
  console.error('Could not install a browser. Install Chrome or Chromium, or set CHROME_PATH to one.');
  process.exit(1);
}

installAndBuild();
await ensureBrowser();
for (const lane of lanes) installLane(lane);
if (process.argv.includes('--interop') && !process.env.MCP_INSPECT_TEST_PYTHON) installLane('python');

const suite = SUITES[Object.keys(SUITES).find((name) => process.argv.includes(`--${name}`)) ?? 'full'];
// Both run even if the first fails, so that one run shows every failure.
const passed = suite.map((args) => succeeds(process.execPath, args));
process.exitCode = passed.every(Boolean) ? 0 : 1;
