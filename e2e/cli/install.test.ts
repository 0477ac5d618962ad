import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { inRepo, repoRoot, runCli, runProcess, startInspector, tempDir } from '../support/index.ts';
import { needsPosix } from '../support/posix.ts';

const MAX_INSTALLED_BYTES = 10_000_000;
// An install from git fetches the build tools and builds.
const INSTALL_TIMEOUT_MS = 600_000;
const NPM = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
const QUICK_NPM = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

async function succeed(cwd, ...argv) {
  const { code, stdout, stderr } = await runProcess(argv, { cwd, env: QUICK_NPM });
  expect(code, `${argv.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout.trim();
}

/** A copy includes uncommitted work, and keeps npm from rebuilding the dist/ that other tests are running. */
async function copyCheckout() {
  const copy = tempDir();
  const files = await succeed(repoRoot, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((name) => name && existsSync(inRepo(name)))) {
    cpSync(inRepo(file), join(copy, file));
  }
  return copy;
}

async function tarball() {
  const copy = await copyCheckout();
  // The install from git covers `prepare`, so this one packs the build that is already there.
  cpSync(inRepo('dist'), join(copy, 'dist'), { recursive: true });
  await succeed(copy, ...NPM, 'pkg', 'delete', 'scripts.prepare');
  return join(copy, await succeed(copy, ...NPM, 'pack', '--silent'));
}

async function gitUrl() {
  const copy = await copyCheckout();
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  await succeed(copy, 'git', 'init');
  await succeed(copy, 'git', 'add', '--all');
  await succeed(copy, 'git', ...settings, 'commit', '--message', 'Snapshot');
  return `git+${pathToFileURL(copy)}`;
}

test('a fresh build runs as a program, as an earlier npm link needs', async () => {
  needsPosix('scripts with a #! line');
  expect(await succeed(repoRoot, inRepo('dist/cli.js'), '--version')).toMatch(/^\d+\.\d+/);
});

test.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])(
  'installed from %s, it is small, stands alone, lists tools and serves the page',
  async (_name, source) => {
    const cwd = tempDir();
    writeFileSync(join(cwd, 'package.json'), '{"private":true}');
    await succeed(cwd, ...NPM, 'install', await source());

    const modules = join(cwd, 'node_modules');
    const paths = readdirSync(modules, { recursive: true });
    expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['mcp-inspect']);
    expect(paths.filter((path) => path.includes('node_modules'))).toEqual([]);
    const bytes = paths.reduce((sum, path) => sum + lstatSync(join(modules, path)).size, 0);
    expect(bytes).toBeLessThanOrEqual(MAX_INSTALLED_BYTES);

    const installed = join(modules, 'mcp-inspect');
    const { version } = JSON.parse(readFileSync(inRepo('package.json'), 'utf8'));
    expect(await succeed(cwd, ...NPM, 'exec', '--no', '--offline', '--', 'mcp-inspect', '--version')).toBe(version);

    const cli = join(installed, 'dist/cli.js');
    const demo = [process.execPath, join(installed, 'dist/demo.js')];
    const listed = await runCli(['list', 'tools', '--', ...demo], { cli, cwd });
    expect(listed).toMatchObject({ code: 0, stdout: expect.stringContaining('create_task') });

    expect((await runCli(['skill'], { cli, cwd })).stdout).toMatch(/^---\nname: mcp-inspect\n/);

    const inspector = await startInspector(['--demo'], { cli, cwd });
    onTestFinished(() => inspector.stop());
    const html = await (await fetch(inspector.origin)).text();
    const [, script] = /<script[^>]*type="module"[^>]* src="([^"]+)"/.exec(html);
    const response = await fetch(new URL(script, inspector.origin));
    expect(response.status).toBe(200);
    expect(response.headers.get('content-type')).toContain('javascript');
  },
  INSTALL_TIMEOUT_MS,
);
